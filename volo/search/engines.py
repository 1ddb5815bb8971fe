"""The SQL in which SQLite and PostgreSQL differ. Both are handed finished stems, and neither parses or stems again."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db import connection
from django.db.models import BooleanField, Expression, F, FloatField, Func

Phrase = Sequence[str]
# An id, the stems of a title, and the stems of the rest.
Row = tuple[int, list[str], list[str]]


class SQLite:
    def start_afresh(self, table: str) -> None:
        _run(f"DROP TABLE IF EXISTS {table}_fts")
        _run(f"""CREATE VIRTUAL TABLE {table}_fts USING fts5(title, body, tokenize="ascii tokenchars '.+#'")""")
        # The plus sign stops the planner from walking the joined table and repeating the search for each row of it.
        _run(f"CREATE VIEW IF NOT EXISTS {table} AS SELECT +rowid AS of_id, {table}_fts AS words FROM {table}_fts")

    def write(self, table: str, rows: Iterable[Row]) -> None:
        with connection.cursor() as cursor:
            cursor.executemany(
                f"INSERT OR REPLACE INTO {table}_fts (rowid, title, body) VALUES (%s, %s, %s)",
                [(pk, " ".join(title), " ".join(body)) for pk, title, body in rows],
            )

    def queries(self, phrases: Sequence[Phrase]) -> tuple[str, str]:
        """One for `match` and one for `best_first`."""
        query = " ".join(f'"{" ".join(phrase)}"' for phrase in phrases)
        return query, query

    def search_sql(self, words: str, phrases: Sequence[Phrase]) -> tuple[str, str, Sequence[str]]:
        """`match` and `best_first` as plain SQL, and their arguments."""
        return f"{words} MATCH %s", f"bm25({words}, 10, 1)", self.queries(phrases)[:1]

    def match(self, words: F, query: Expression) -> Expression:
        return Func(words, query, template="%(expressions)s", arg_joiner=" MATCH ", output_field=BooleanField())

    def best_first(self, words: F, query: Expression) -> Expression:
        return Func(words, template="bm25(%(expressions)s, 10, 1)", output_field=FloatField()).asc()


class PostgreSQL:
    def start_afresh(self, table: str) -> None:
        if table in connection.introspection.table_names():
            # Dropping it would keep readers waiting until the commit.
            _run(f"DELETE FROM {table}")
            return
        _run(f"CREATE TABLE {table} (of_id bigint PRIMARY KEY, words tsvector NOT NULL)")
        # Ranking reads every match, so keep the vectors in their rows.
        _run(f"ALTER TABLE {table} ALTER words SET STORAGE MAIN")
        _run(f"CREATE INDEX ON {table} USING gin (words)")

    def write(self, table: str, rows: Iterable[Row]) -> None:
        with connection.cursor() as cursor:
            cursor.executemany(
                f"INSERT INTO {table} VALUES (%s, %s::tsvector)"
                " ON CONFLICT (of_id) DO UPDATE SET words = EXCLUDED.words",
                [(pk, self._vector(title, body)) for pk, title, body in rows],
            )

    def queries(self, phrases: Sequence[Phrase]) -> tuple[str, str]:
        quoted = [[f"'{word}'" for word in phrase] for phrase in phrases]
        # Ranked as alternatives: given "and", ts_rank counts only how close together the words are.
        return " & ".join(map(" <-> ".join, quoted)), " | ".join(map(" | ".join, quoted))

    def search_sql(self, words: str, phrases: Sequence[Phrase]) -> tuple[str, str, Sequence[str]]:
        return f"{words} @@ %s::tsquery", f"ts_rank({words}, %s::tsquery, 1) DESC", self.queries(phrases)

    def match(self, words: F, query: Expression) -> Expression:
        return Func(words, query, template="%(expressions)s::tsquery", arg_joiner=" @@ ", output_field=BooleanField())

    def best_first(self, words: F, query: Expression) -> Expression:
        return Func(words, query, template="ts_rank(%(expressions)s::tsquery, 1)", output_field=FloatField()).desc()

    def _vector(self, title: list[str], body: list[str]) -> str:
        places = defaultdict(list)
        for place, word in enumerate(title, 1):
            places[word].append(f"{place}A")
        # After a gap, so that no phrase runs from the title into the body.
        for place, word in enumerate(body, len(title) + 2):
            places[word].append(str(place))
        return " ".join(f"'{word}':{','.join(found)}" for word, found in places.items())


def engine() -> SQLite | PostgreSQL:
    return SQLite() if connection.vendor == "sqlite" else PostgreSQL()


def _run(sql: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql)
