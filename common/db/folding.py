"""`title__folded="cafe"` finds “Café”, alike on both databases and with no extension to install."""

import re
import unicodedata
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.backends.signals import connection_created
from django.db.models import CharField, Lookup, TextField
from django.dispatch import receiver

_ACCENTS = "[\u0300-\u036f]"


def fold(text: str) -> str:
    return (text if text.isascii() else re.sub(_ACCENTS, "", unicodedata.normalize("NFKD", text))).lower()


@receiver(connection_created)
def _teach_sqlite(connection: Database, **signal: Any) -> None:
    if connection.vendor == "sqlite":
        connection.connection.create_function("fold", 1, lambda text: text and fold(text), deterministic=True)


@TextField.register_lookup
@CharField.register_lookup
class Folded(Lookup[str]):
    lookup_name = "folded"
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Database) -> tuple[str, Any]:
        column, parameters = self.process_lhs(compiler, connection)
        if connection.vendor == "sqlite":
            return f"instr(fold({column}), %s) > 0", [*parameters, fold(self.rhs)]
        folded = f"lower(regexp_replace(normalize({column}, NFKD), '{_ACCENTS}', '', 'g'))"
        return f"strpos({folded}, %s) > 0", [*parameters, fold(self.rhs)]
