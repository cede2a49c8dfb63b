"""The pairs that the report's evidence browser holds."""

import json
from collections import defaultdict
from datetime import date
from typing import Any

from markupsafe import Markup

from citeaudit.publish.marts import Marts
from citeaudit.publish.pages import TEMPLATES

_PAIRS = """
    select
        pair_id as id, engine, question, template_id as template, claim, url, pairs.page_class as class, pairs.reason,
        if(pages.round_kind = 'import', 'imported, dated ', 'fetched ')
            || strftime(pages.fetched_at, '%Y-%m-%d %H:%M') as fetched,
        case when pages.is_redirected_to_home then pages.final_url end as home,
        case when not has_figure then 'no_figure' else coalesce(outcome, 'unscored') end as outcome,
        is_passing as passes, is_passing_not_year as not_year, is_passing_all_figures as all_figures,
        is_passing_rounded as rounded, nearest,
        passage[:passage_figure_offset] as before,
        passage[passage_figure_offset + 1:passage_figure_offset + length(page_figure)] as figure,
        passage[passage_figure_offset + length(page_figure) + 1:] as after
    from (from pairs where snapshot = ? order by sample_order limit ?) as pairs
    left join pages using (page_id, url)
    order by not has_figure, question, engine, claim, url
"""
_VERDICTS = """
    select pair_id, labeller, is_model, coalesce(label, 'UNUSABLE'), case when is_quote_on_page
        then quote end, is_counted
    from verdicts semi join (from pairs where snapshot = ?) using (pair_id) order by is_model, labeller
"""


def evidence(marts: Marts, snapshot: date | None) -> tuple[Markup, int]:
    """The pairs as JSON that is safe inside a script element, and how many there are."""
    verdicts: dict[str, list[Any]] = defaultdict(list)
    for pair_id, *verdict in marts.connection.execute(_VERDICTS, [snapshot]).fetchall():
        verdicts[pair_id].append(verdict)
    result = marts.connection.execute(_PAIRS, [snapshot, int(marts.numbers["setting.report_max_pairs"]["value"])])
    columns = [column[0] for column in result.description]
    # Questions, URLs and claims repeat, so each distinct value is sent once.
    values: dict[Any, int] = {}
    rows = [
        [*(values.setdefault(cell, len(values)) for cell in row), verdicts.get(row[0], [])] for row in result.fetchall()
    ]
    data = json.dumps(
        {"columns": columns, "values": list(values), "rows": rows}, ensure_ascii=False, separators=(",", ":")
    )
    return Markup(data.replace("<", "\\u003c")), len(rows)


def browser_script() -> str:
    return (TEMPLATES / "report" / "browser" / "views.js").read_text(encoding="utf-8")
