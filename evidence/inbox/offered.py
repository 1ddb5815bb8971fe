"""The watches that the admin offers. None is read until an editor has seen its sample and saved it."""

from evidence import acts
from evidence.models import Watch

_ON_AUTOMATION = "AI, artificial intelligence, automat*, robot*, language model, LLM, ChatGPT, machine learning"
_OFFERED = [
    ("NBER working papers", "https://back.nber.org/rss/new.xml", _ON_AUTOMATION),
    ("arXiv economics", "https://rss.arxiv.org/rss/econ.GN", _ON_AUTOMATION),
    ("Federal Reserve working papers", "https://www.federalreserve.gov/feeds/working_papers.xml", _ON_AUTOMATION),
    ("BLS Employment Situation", "https://www.bls.gov/feed/empsit.rss", ""),
]


def offered() -> list[Watch]:
    """Those that are not watched already, unsaved."""
    watches = (Watch(name=name, query=address, words=words) for name, address, words in _OFFERED)
    return [watch for watch in watches if not acts.twin_of(watch)]
