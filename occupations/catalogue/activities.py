"""Loading a release's detailed work activities."""

from collections.abc import Mapping

from common.db.syncing import sync_rows
from occupations.catalogue.parsing import ActivityRow, StatementActivityRow
from occupations.models import Activity, Statement, StatementActivity


def load_activities(rows: list[ActivityRow]) -> Mapping[str, int]:
    return sync_rows(Activity, ["title"], [(title,) for title in dict.fromkeys(row.title for row in rows)])


def link_activities(rows: list[StatementActivityRow], activities: list[ActivityRow]) -> Mapping[str, int]:
    """Rows name activities by ids that hold only within their release. Those of unknown statements are left out."""
    by_title = dict(Activity.objects.values_list("title", "pk"))
    ids = {activity.id: by_title[activity.title] for activity in activities}
    statements = set(Statement.objects.order_by().values_list("pk", flat=True))
    links = {(row.statement, ids[row.activity]) for row in rows if row.statement in statements and row.activity in ids}
    counts = sync_rows(StatementActivity, ["statement_id", "activity_id"], sorted(links))
    left_out = sum(row.statement not in statements or row.activity not in ids for row in rows)
    return counts | ({"left out": left_out} if left_out else {})
