"""A study of any size, written straight into `raw`: 930 answers and 5,000 pages for each unit of scale.

Pages are runs of lines from the real pages, about 12,000 characters each, plus a few figures of their own. They have
text and no HTML body, which no model reads.
"""

import gzip
from datetime import date, timedelta
from functools import cache
from pathlib import Path

from citeaudit.core import database
from citeaudit.ingest.raw.store import Store
from citeaudit.ingest.web.content import read_content
from tests.harness.lab import Lab

_PAGES = """
    insert into raw.contents (content_id, media, title, visible_text, spaced_lines, embeds, has_password_field)
    select
        md5(page::varchar), 'html', 'Company ' || page, concat_ws(
            chr(10), early.text,
            format('Company {} raised ${} million in {} and employs {:,} people.', page, 5 + page % 400,
                2005 + page % 20, 100 + page % 9000),
            late.text, format('The starter plan costs ${}.{} a month, with 99.{}% uptime.', 5 + page % 90, page % 100,
                page % 97)
        ), early.spaced_lines, '', false
    from range($first, $last) as pages (page)
    join halves as early on early.place = hash(page) % $halves
    join halves as late on late.place = hash(page, 1) % $halves
"""
_FETCHES = """
    insert into raw.fetches (fetch_id, url, round_kind, round_date, pass, fetched_at, landed_at, http_status, headers,
        final_url, content_id)
    select page::varchar, url, 'score', $day, 1, now(), now(), case when page % 11 = 0
        then 403 when page % 29 = 0 then 404 else 200 end,
        '{"content-type": "text/html"}', url, md5(page::varchar)
    from (select page, format('https://site{}.example/{}', page % ($pages // 3), page) as url
        from range($first, $first + $pages) as pages (page))
"""
_ANSWERS = """
    insert into raw.answers (
        attempt_id, answer_id, is_imported, snapshot, landed_at, engine, question, entity, template_id, niche, run,
            status, answer, sources
    )
    select
        $first || '_' || number, 'a_' || $first || '_' || number, false, $day, now(), 'engine' || number % 3,
        'Question ' || number // 3,
        'Firm' || number // 3 % (210 * $scale), 'template' || number // 3 % 10, 'niche' || number // 3 % 5, 1, 'OK',
        format(
            '**Firm{}** raised **${} million** in its latest round, led by Northgate Partners in {}.[1][2] '
            || 'The company, which is based in Lisbon, employs about {:,} people across its offices.[2][3]' || chr(10)
                || chr(10)
            || '- Its starter plan costs ${}.{} a month for each seat, billed annually.[4]' || chr(10)
            || '- Reviewers praise its customer service, its security features and its documentation.[5][6]' || chr(10)
            || '- Analysts at Brightwell Inc. expect revenue to grow by {}% over the coming year.[3]' || chr(10)
                || chr(10)
            || 'These details may have changed since they were published.',
            number // 3, 5 + pages[1] % 400, 2005 + pages[1] % 20, 100 + pages[2] % 9000, 5 + pages[4] % 90,
                pages[4] % 100, 5 + number % 60
        ),
        list_transform(pages, lambda page,
            marker: {'url': format('https://site{}.example/{}', page % ($pages // 3), page), 'marker': marker})
    from (
        select number, list_transform(range(8), lambda source: $first + (number * 5000 // 930 + source) % $pages)
            as pages
        from range(930 * $scale) as numbers (number)
    )
"""
_TABLE = """
    insert into raw.contents (content_id, media, title, visible_text)
    select 'table', 'html', 'Sales by branch', string_agg(
        format('Branch {}\t{:,}\t${:,}\t{}.{}%', line, hash(line) % 90000, hash(line, 1) % 9000000, line % 99,
            line % 7),
        chr(10) order by line
    )
    from range($lines) as lines (line)
"""
_TABLE_CLAIMS = """
    insert into raw.fetches (fetch_id, url, round_kind, round_date, pass, fetched_at, landed_at, http_status,
        content_id)
    values ('table', 'https://table.example/', 'score', '2026-09-02', 1, now(), now(), 200, 'table');
    insert into raw.answers (
        attempt_id, answer_id, is_imported, snapshot, landed_at, engine, question, run, status, answer, sources
    )
    select
        line::varchar, 'a_' || line, false, date '2026-09-02', now(), 'engine', 'Question ' || line, 1, 'OK',
        -- Every second claim has the wrong amount.
        format('Branch {} sold {:,} units for ${:,}, a rise of {}.{}%.[1]', line, hash(line) % 90000,
            hash(line, 1) % 9000000 + line % 2 * 7777, line % 99, line % 7),
        [{'url': 'https://table.example/', 'marker': 1}]
    from range(1, 50000, 501) as lines (line)
"""
_TABLE_LINES_IN_A_MB = 27_700
_HALF_A_PAGE = 6_000


@cache
def _halves(shared: Path) -> list[tuple[str, str | None]]:
    contents = [
        read_content(gzip.decompress(path.read_bytes()), "text/html", 10**8, 1)
        for path in sorted((shared / "data" / "pages").glob("*.gz"))
    ]
    if not contents:
        raise SystemExit(f"{shared}/data/pages is missing. Set SHARED to the folder that holds data/.")
    return [
        (text[start : start + _HALF_A_PAGE], (content["spaced_lines"] or "")[:400] or None)
        for content in contents
        for text in [content["visible_text"]]
        for start in range(0, len(text) - _HALF_A_PAGE, 1500)[:20]
    ]


def fill(lab: Lab, shared: Path, scale: int) -> None:
    """Adds a snapshot, a day after the last, that cites pages of its own."""
    halves, pages = _halves(shared), 5000 * scale
    with Store(lab.study).connect() as connection:
        stored = database.scalar(connection, "select count(*) from raw.contents")
        days = database.scalar(connection, "select count(distinct snapshot) from raw.answers")
        snapshot = {"first": stored, "pages": pages, "day": date(2026, 9, 2) + timedelta(days)}
        connection.execute("create temporary table halves (place integer, text varchar, spaced_lines varchar)")
        connection.executemany(
            "insert into halves values (?, ?, ?)", [(place, *half) for place, half in enumerate(halves)]
        )
        # In small transactions, as the spool loads them.
        for first in range(stored, stored + pages, 500):
            connection.execute(_PAGES, {"first": first, "last": first + 500, "halves": len(halves)})
            connection.execute("checkpoint")
        connection.execute(_FETCHES, snapshot)
        connection.execute(_ANSWERS, snapshot | {"scale": scale})


def add_table(lab: Lab, megabytes: float) -> None:
    """One page that is a table of numbers, cited by 100 claims."""
    with Store(lab.study).connect() as connection:
        connection.execute(_TABLE, {"lines": int(megabytes * _TABLE_LINES_IN_A_MB)})
        connection.execute(_TABLE_CLAIMS)
