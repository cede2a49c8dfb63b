"""output/report.html. A figure reaches the page only through `figure`, which reads it from numbers.json by its key."""

import base64
import hashlib
from datetime import date
from typing import Any
from urllib.parse import urlencode

from markupsafe import Markup

from citeaudit.core.errors import UserError
from citeaudit.publish import charts
from citeaudit.publish.evidence import evidence
from citeaudit.publish.formats import FORMATS
from citeaudit.publish.marts import Marts
from citeaudit.publish.pages import TEMPLATES, environment


def render_report(marts: Marts, title: str, snapshot: date | None) -> str:
    snapshots = marts.snapshots()
    if snapshot and snapshot not in snapshots:
        raise UserError(
            f"There is no snapshot {snapshot}. The latest are: {', '.join(map(str, snapshots[-5:])) or 'none'}."
        )
    snapshot = snapshot or marts.latest_snapshot

    def key(*parts: object) -> str:
        return ".".join(map(str, parts))

    def figure(number: str, field: str = "value", style: str = "whole") -> Markup:
        text = FORMATS[style](marts.numbers[number].get(field))
        return Markup('<span data-key="{}" data-field="{}" data-format="{}">{}</span>').format(
            number, field, style, text
        )

    def has(number: str) -> bool:
        """Whether the key is there with something to show."""
        entry: dict[str, Any] = marts.numbers.get(number, {})
        return bool(entry.get("n", entry.get("value")))

    def pairs_link(**filters: str | None) -> str:
        return "#pairs?" + urlencode({name: value for name, value in filters.items() if value not in (None, "all")})

    pages, script = environment(), (TEMPLATES / "report" / "browser.js").read_text(encoding="utf-8")
    pages.globals |= {
        "numbers": marts.numbers,
        "snapshot": snapshot,
        "snapshots": snapshots,
        "key": key,
        "rate": lambda metric, engine="all", slice_name="all": key(metric, snapshot, engine, slice_name),
        "count": lambda counted: key("count", snapshot, "all", counted),
        "figure": figure,
        "has": has,
        "pairs_link": pairs_link,
        "charts": charts,
    }
    pairs_json, pairs_shown = evidence(marts, snapshot)
    return pages.get_template("report/report.html").render(
        title=title,
        marts=marts,
        engines=marts.engines(snapshot),
        settings={row["setting"]: row["value"] for row in marts.rows("from settings")},
        pairs_json=pairs_json,
        pairs_shown=pairs_shown,
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        **_listings(marts, snapshot),
    )


def _listings(marts: Marts, snapshot: date | None) -> dict[str, Any]:
    """What there is to list, in order. The figures themselves come from numbers.json."""
    slices = (
        "select distinct slice from rates where snapshot = ? and metric = ? and slice != 'all' and n > 0 order by slice"
    )
    return {
        "differences": marts.rows(
            "from differences where snapshot = ? and metric = 'pair_pass' order by engine_a, engine_b", snapshot
        ),
        "rungs": marts.column("select [label, coalesce(suffix, '')] from seeds.rungs order by strictness"),
        "templates": marts.column(slices, snapshot, "pair_pass"),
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
