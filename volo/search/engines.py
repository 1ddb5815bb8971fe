"""The SQL in which SQLite and PostgreSQL differ. Both are handed finished stems, and neither parses or stems again."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from django.db import connection
from django.db.models import BooleanField, Expression, F, FloatField, Func

from volo.search.query import Query
from volo.search.synonyms import Phrase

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

    def queries(self, query: Query) -> tuple[str, str]:
        """One for `match` and one for `best_first`."""
        text = _written(query, lambda phrase: f'"{" ".join(phrase)}"', " AND ", " OR ")
        return text, text

    def match_sql(self, words: str, query: Query) -> tuple[str, list[str]]:
        """`match` as plain SQL, and its arguments."""
        return f"{words} MATCH %s", [self.queries(query)[0]]

    def best_first_sql(self, words: str, query: Query) -> tuple[str, list[str]]:
        return f"bm25({words}, 10, 1)", []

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

    def queries(self, query: Query) -> tuple[str, str]:
        to_match = _written(query, lambda phrase: " <-> ".join(f"'{word}'" for word in phrase), " & ", " | ")
        # Ranked as alternatives: given "and", ts_rank counts only how close together the words are.
        return to_match, " | ".join(f"'{word}'" for word in sorted(query.typed_stems.union(*query.other_phrases)))

    def match_sql(self, words: str, query: Query) -> tuple[str, list[str]]:
        return f"{words} @@ %s::tsquery", [self.queries(query)[0]]

    def best_first_sql(self, words: str, query: Query) -> tuple[str, list[str]]:
        return f"ts_rank({words}, %s::tsquery, 1) DESC", [self.queries(query)[1]]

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


def _written(query: Query, phrase: Callable[[Phrase], str], both: str, either: str) -> str:
    """In both databases a phrase binds tightest, and “and” tighter than “or”."""
    ways = ([both.join(map(phrase, term.phrases)), *map(phrase, term.synonyms)] for term in query.terms)
    return both.join(f"({either.join(each)})" for each in ways)


def _run(sql: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql)
