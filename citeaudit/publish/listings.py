"""What the report lists, and in which order."""

from datetime import date
from typing import Any

from citeaudit.publish.marts import Marts


def listings(marts: Marts, snapshot: date | None) -> dict[str, Any]:
    """What there is to list, in order. The figures themselves come from numbers.json."""
    slices = (
        "select distinct slice from rates where snapshot = ? and metric = ? and slice != 'all' and n > 0 order by slice"
    )
    scored = marts.column(slices, snapshot, "pair_pass")
    return {
        "differences": marts.rows(
            "from differences where snapshot = ? and metric = 'pair_pass' order by engine_a, engine_b", snapshot
        ),
        "rungs": marts.column("select [label, coalesce(suffix, '')] from seeds.rungs order by strictness"),
        "templates": [name for name in scored if not name.startswith("sector:")],
        "sectors": [name.removeprefix("sector:") for name in scored if name.startswith("sector:")],
        "raters": marts.column(slices, snapshot, "support_pair_full_end_to_end"),
        "local_raters": marts.column("select distinct 'judge:' || labeller from verdicts where score is not null"),
        "domains": marts.rows(
            "from domains where snapshot = ? and engine = 'all' and place <= 10 order by place", snapshot
        ),
        "other_studies": marts.rows(
            "from other_studies where unit in ('citation', 'cited claim') order by low + high desc"
        ),
        "agreements": marts.rows("from label_agreement where reference = 'people' order by rater"),
        "costs": marts.rows("from costs where snapshot = ? and engine != 'all' order by stage, engine", snapshot),
        "requests": marts.rows(
            "select stage, engine, list(distinct temperature order by temperature) as temperatures,"
            " list(distinct max_tokens order by max_tokens) as limits, list(distinct search_tool) as search_tools,"
            " list(distinct searched_from order by searched_from) as places,"
            " list(distinct served_by order by served_by) as hosts"
            " from requests where snapshot = ? and stage in ('ask', 'judge') group by all order by stage, engine",
            snapshot,
        ),
        "engine_pairs": marts.column(
            "select distinct engines from agreement where scope = 'headline'"
            " order by not starts_with(engines, 'any '), engines = 'all', engines"
        ),
        "shared_names": marts.rows("from shared_names where scope = 'headline' and place <= 8 order by place"),
        "tracked_engines": marts.column(
            "select distinct engine from stability where scope = 'headline' order by engine"
        ),
        "brands": marts.column(
            "select brand from brand_rates where engine = 'all' and metric = 'mention_rate'"
            " group by brand having sum(k) > 0 order by sum(k) desc, brand"
        ),
        "brand_day": next(iter(marts.column("select max(snapshot) from brand_rates"))),
        "ages": marts.column("select distinct age_days from decay order by age_days"),
    }
