"""The outside services that an editor or operator can have VOLO ask. Readers never cause a call."""

from django.core.exceptions import ImproperlyConfigured

from volo.settings.environment import items, switch, text


def _service(name: str, default: str) -> str:
    """Empty for one that is turned off."""
    address = text(name) or default
    if address.lower() == "off":
        return ""
    if not address.startswith(("http://", "https://")):
        raise ImproperlyConfigured(f"{name} must be an http:// or https:// address, or “off”, not “{address}”.")
    return address.rstrip("/")


DOI_URL = _service("VOLO_DOI_URL", "https://doi.org")
CROSSREF_URL = _service("VOLO_CROSSREF_URL", "https://api.crossref.org")
WAYBACK_URL = _service("VOLO_WAYBACK_URL", "https://archive.org")
# The Wayback Machine keeps its index on another host. One that stands in for it, or “off”, goes for both.
WAYBACK_INDEX_URL = _service("VOLO_WAYBACK_INDEX_URL", text("VOLO_WAYBACK_URL") or "https://web.archive.org")
ARXIV_URL = _service("VOLO_ARXIV_URL", "https://export.arxiv.org")
FETCH_COPIES = switch("VOLO_FETCH_COPIES", default=True)
OPENALEX_URL = _service("VOLO_OPENALEX_URL", "https://api.openalex.org")
OPENALEX_KEY = text("VOLO_OPENALEX_KEY")
ALLOW_PRIVATE_LINKS = switch("VOLO_ALLOW_PRIVATE_LINKS")

# What `import_catalogue` downloads when it is given no folder. ESCO itself is sent by email, so it is not here.
CATALOGUE_URLS = items("VOLO_CATALOGUE_URLS") or [
    "https://www.onetcenter.org/dl_files/database/db_31_0_text.zip",
    "https://www.bls.gov/oes/special-requests/oesm25nat.zip",
    "https://www.bls.gov/emp/ind-occ-matrix/occupation.xlsx",
    "https://raw.githubusercontent.com/openai/GPTs-are-GPTs/0471612/data/occ_level.csv",
    "https://raw.githubusercontent.com/openai/GPTs-are-GPTs/0471612/data/full_labelset.tsv",
    "https://huggingface.co/datasets/Anthropic/EconomicIndex/resolve/main/labor_market_impacts/job_exposure.csv",
    "https://huggingface.co/datasets/Anthropic/EconomicIndex/resolve/main/labor_market_impacts/task_penetration.csv",
    "https://raw.githubusercontent.com/microsoft/working-with-ai/84c4eba/soc_ai_applicability_scores.csv",
    "https://esco.ec.europa.eu/system/files/2023-08/ONET_%28Occupations%29_0_updated.csv",
    "https://nces.ed.gov/ipeds/cipcode/Files/CIP2020_SOC2018_Crosswalk.xlsx",
]
