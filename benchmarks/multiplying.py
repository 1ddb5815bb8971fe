"""Grows a synthetic register by copying its records in SQLite, ten times as fast as writing and indexing new ones."""

from sqlite3 import Connection

# A record, and every row that belongs to it.
TABLES = [
    f"evidence_{name}"
    for name in (
        *("source", "historicalsource", "record", "record_occupations", "record_writers", "recordslug", "citation"),
        *("bearing", "edition", "edition_occupations", "edition_writers", "editioncitation", "editionbearing"),
        *("act", "change"),
    )
]
# A copy goes to other tasks, and outside the busiest hundred to another of ten occupations that are about as busy.
# Otherwise a tenth as many tasks would each have ten times the records.
MOVED = "CASE WHEN {0} > 100 THEN ({0} - 1) / 10 * 10 + ({0} - 1 + :copy) % 10 + 1 ELSE {0} END"
OCCUPATION_OF_TASK = "((task_id - 1) / :tasks_each + 1)"
ADDRESS = "'example.org/synthetic/' || ({} + :records * :copy)"
# Columns that are neither copied as they are nor plain references to a copied row.
DIFFERENT = {
    "occupation_id": MOVED.format("occupation_id"),
    "task_id": f"({MOVED.format(OCCUPATION_OF_TASK)} - 1) * :tasks_each + (task_id - 1 + :copy) % :tasks_each + 1",
    "slug": "'record-' || (replace(slug, 'record-', '') + :records * :copy)",
    "url": f"'https://' || {ADDRESS.format('id')}",
    "url_key": ADDRESS.format("id"),
    "details": f"json_set(details, '$.url', 'https://' || {ADDRESS.format('source_id')})",
    "id": "id + :records * :copy",  # Of the source, in its history.
}
COPY_INDEX = """
INSERT INTO search_editiontext_fts (rowid, title, body)
SELECT rowid + :editions * :copy, title, body FROM search_editiontext_fts WHERE rowid <= :editions
"""
# As `Maker.judgements` has it: evidenced, by up to three records, wherever any stands.
JUDGE_AGAIN = (
    "DELETE FROM evidence_ground",
    """
    INSERT INTO evidence_ground (judgement_id, edition_id, stood)
    SELECT task_id, edition_id, TRUE FROM (
        SELECT task_id, edition_id, row_number() OVER (PARTITION BY task_id ORDER BY edition_id) AS place
        FROM evidence_editionbearing
        JOIN evidence_edition edition ON edition.id = edition_id
        JOIN evidence_stage stage ON stage.id = stage_id
        WHERE effect = 'automation' AND state = 'live' AND can_move
    ) WHERE place <= 3
    """,
    """
    UPDATE evidence_judgement SET direction = 'automating', basis = 'evidenced'
    WHERE id IN (SELECT judgement_id FROM evidence_ground)
    """,
)


def multiply(database: Connection, times: int) -> None:
    triggers = database.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
    for name, _ in triggers:
        database.execute(f"DROP TRIGGER {name}")

    counted = *TABLES, "occupations_task", "occupations_occupation"
    last = {table: database.execute(f"SELECT max(rowid) FROM {table}").fetchone()[0] for table in counted}
    sizes = {
        "records": last["evidence_record"],
        "editions": last["evidence_edition"],
        "tasks_each": last["occupations_task"] // last["occupations_occupation"],
    }
    for statement in [*(_copying(database, table, last) for table in TABLES), COPY_INDEX]:
        database.executemany(statement, [{"copy": copy, **sizes} for copy in range(1, times)])

    for statement in [*JUDGE_AGAIN, *(sql for _, sql in triggers)]:
        database.execute(statement)


def _copying(database: Connection, table: str, last: dict[str, int]) -> str:
    targets = dict(database.execute('SELECT "from", "table" FROM pragma_foreign_key_list(?)', [table]))
    values = []
    for column, is_key in database.execute("SELECT name, pk FROM pragma_table_info(?)", [table]).fetchall():
        target = table if is_key else targets.get(column)
        values.append(
            f"{column} + {last[target]} * :copy" if target in TABLES else DIFFERENT.get(column, f'"{column}"')
        )
    of_records = " AND judgement_id IS NULL" if table == "evidence_change" else ""
    return f"INSERT INTO {table} SELECT {', '.join(values)} FROM {table} WHERE rowid <= {last[table]}{of_records}"
