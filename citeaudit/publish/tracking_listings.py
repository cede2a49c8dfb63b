"""What the report's sections on tracking list, and in which order."""

from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import Any

from citeaudit.publish.marts import Marts

_MENTIONS_OF_A_BRAND = 10
_CHANGE_DAYS = 7
_CHANGED_ANSWERS = 300


def tracking_listings(marts: Marts, days: list[date]) -> dict[str, Any]:
    last_day = days[-1] if days else None
    is_whole_study = days == marts.snapshots()
    return {
        "days": days,
        "is_whole_study": is_whole_study,
        "engine_pairs": marts.column(
            "select distinct engines from agreement where scope = 'headline'"
            " order by not starts_with(engines, 'any '), engines = 'all', engines"
        ),
        "shared_names": marts.rows("from shared_names where scope = 'headline' and place <= 8 order by place"),
        "tracked_engines": marts.column(
            "select distinct engine from stability where scope = 'headline' and (n > 0 or repeat_n > 0) order by engine"
        ),
        "ages": marts.column("select distinct age_days from decay where ? order by age_days", is_whole_study),
        **_brands(marts, last_day),
        **_changes(marts, last_day),
    }


def _brands(marts: Marts, last_day: date | None) -> dict[str, Any]:
    mentions = marts.rows(
        """
        select *, count(*) over (partition by brand) as total from brand_mentions where snapshot <= ?
        qualify row_number() over (partition by brand order by snapshot desc, position, answer_id) <= ?
        order by brand, snapshot desc, engine, question, answer_id
        """,
        last_day,
        _MENTIONS_OF_A_BRAND,
    )
    return {
        "brands": marts.rows(
            """
            select brand, max(snapshot) as day, sum(k) as mentions from brand_rates
            where engine = 'all' and metric = 'mention_rate' and snapshot <= ?
            group by brand order by mentions desc, brand
            """,
            last_day,
        ),
        "unasked_brands": marts.rows("from brand_totals where n = 0 and ? order by brand", last_day is not None),
        "brand_mentions": {brand: list(rows) for brand, rows in groupby(mentions, itemgetter("brand"))},
    }


def _changes(marts: Marts, last_day: date | None) -> dict[str, Any]:
    days = marts.column(
        "select distinct snapshot from change_rates where snapshot <= ? order by 1 desc limit ?", last_day, _CHANGE_DAYS
    )
    changes = marts.rows(
        """
        with recent as (
            select *, min(place) over (partition by answer_id) as first_kind
            from changes inner join seeds.change_kinds using (kind) where list_contains(?::date[], snapshot)
        )
        select *, dense_rank() over (order by snapshot desc, first_kind, engine, question) as turn from recent
        qualify turn <= ? order by turn, place, sentence_after, sentence_before, before, after, url
        """,
        days,
        _CHANGED_ANSWERS,
    )
    answers = [list(rows) for _, rows in groupby(changes, itemgetter("turn"))]
    return {
        "change_kinds": dict(marts.column("select [kind, label] from seeds.change_kinds order by place")),
        "changed_answers": {day: [rows for rows in answers if rows[0]["snapshot"] == day] for day in days},
    }
