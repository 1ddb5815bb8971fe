import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from django.conf import settings
from tqdm import tqdm

Entry = dict[str, Any]


def read_vocabulary() -> Entry:
    return _read(_fixtures() / "vocabulary.toml")


def read_functions() -> dict[str, Entry]:
    return _read(_fixtures() / "starter" / "functions.toml")


def read_folder(name: str) -> dict[str, Entry]:
    """By slug, which is each file's name."""
    return {path.stem: _read(path) for path in sorted((_fixtures() / "starter" / name).glob("*.toml"))}


def with_progress(entries: Mapping[str, Entry], label: str) -> Iterable[tuple[str, Entry]]:
    return tqdm(entries.items(), f"Starter register: {label.lower()}", unit="file", disable=None, leave=False)


def _fixtures() -> Path:
    return Path(settings.CONTENT_DIR) / "fixtures"


def _read(path: Path) -> Entry:
    return tomllib.loads(path.read_text(encoding="utf-8"))
