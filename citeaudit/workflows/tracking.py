"""Whether `track` opens today's snapshot, or finishes one that midnight cut across."""

from datetime import timedelta

from citeaudit.core import terminal
from citeaudit.ingest.web.fetch import Fetcher, FetchOptions
from citeaudit.workflows.stages import Stages

# A daily cron line finds that the last snapshot began about 24 hours ago, and so always opens its own.
_BEGUN_WITHIN = timedelta(hours=20)
_WORKED_ON_WITHIN = timedelta(hours=6)
_TIMES = """
    select min(called_at) as first_call, max(called_at) as last_call from raw.calls
    where stage = 'ask' and snapshot = getvariable('snapshot')
"""


def opens_a_snapshot(stages: Stages, options: FetchOptions) -> bool:
    now, snapshot = stages.outside.now(), stages.open_snapshot()
    if not snapshot or snapshot >= now.date():
        return True
    [times] = stages.store.read(_TIMES, {"snapshot": snapshot})
    is_recent = now - times["first_call"] < _BEGUN_WITHIN and now - times["last_call"] < _WORKED_ON_WITHIN
    unasked = len(stages.questions_due(snapshot))
    if is_recent and (unasked or _has_pages_to_fetch(stages, options)):
        terminal.note(
            f"Finishing the snapshot of {snapshot}, which was interrupted. `citeaudit ingest --new-snapshot` opens"
            " today's."
        )
        return False
    if unasked:
        terminal.warn(
            f"The snapshot of {snapshot} lacks {terminal.count(unasked, 'answer')}, and is too old to finish."
            " Opening today's."
        )
    return True


def _has_pages_to_fetch(stages: Stages, options: FetchOptions) -> bool:
    stages.dbt.refresh("queue_fetches")
    due = Fetcher(stages.store, stages.settings, stages.outside, options).due(1)
    return any(row["round_kind"] == "score" for row in due)
