"""The API and the open data."""

from volo.settings.environment import text, whole_number

# An SPDX identifier. Give the address too for a licence that SPDX does not list.
DATA_LICENCE = text("VOLO_DATA_LICENCE") or "CC-BY-4.0"
DATA_LICENCE_URL = text("VOLO_DATA_LICENCE_URL") or f"https://spdx.org/licenses/{DATA_LICENCE}.html"

PROPOSALS_PER_HOUR = whole_number("VOLO_PROPOSALS_PER_HOUR", default=60)
PROPOSAL_MAX_BYTES = 256 * 1024

# Any site may read. Proposals and leads are left out, because a token does not belong in a web page.
CORS_URLS_REGEX = r"^/(api/v1/(?!proposals/|leads/)|data/register\.zip$|.+\.(csv|atom)$)"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_METHODS = ["GET", "HEAD", "OPTIONS"]

REST_FRAMEWORK = {
    # An answer depends on its address alone, never on a session or an Accept header, so it can be cached whole.
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "volo.api.base.OneFormat",
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_PAGINATION_CLASS": "volo.api.base.Pagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "volo.api.base.answer_error",
}

SPECTACULAR_SETTINGS = {
    "VERSION": "1",
    "DESCRIPTION": "What automation and AI are doing to work, task by task. Reading needs no key. Quote a judgement "
    "with its basis, date and review flag, and a record with what it does not yet show.",
    "LICENSE": {"name": DATA_LICENCE, "url": DATA_LICENCE_URL},
    "SERVE_INCLUDE_SCHEMA": False,
    # Not the stock hook: choices stay beside their field. Several are called `kind`, and would be given made-up names.
    "POSTPROCESSING_HOOKS": ["volo.api.base.add_refusals", "volo.api.base.name_the_site"],
}
