"""Every row that page_rules.csv accepts does something."""

import itertools

import yaml

from tests.python.models.plain_sql import ROOT, PlainSql


def test_every_reason_is_sought_in_every_place():
    seeds = yaml.safe_load((ROOT / "seeds/seeds.yml").read_bytes())["seeds"]
    [forms] = [seed["config"]["meta"]["forms"] for seed in seeds if seed["name"] == "page_rules"]
    rules = list(itertools.product(forms["reason"][0].split("|"), forms["place"][0].split("|")))
    sql = PlainSql()
    sql.rows("create table page_rules (reason varchar, place varchar, phrase varchar)")
    sql.rows("""
        create table stg_raw__contents (
            content_id varchar, title varchar, visible_text varchar, embeds varchar,
            media varchar default 'html', is_truncated boolean default false, has_password_field boolean default false
        )
    """)
    expected = {"ordinary": "readable"}
    pages = {"ordinary": {}}
    for reason, place in rules:
        phrase = f"Sign_{reason}_{place}"
        sql.rows("insert into page_rules values (?, ?, ?)", reason, place, phrase)
        pages[phrase], expected[phrase] = {place: phrase}, reason
        # A phrase of a title or an embed means nothing in the text.
        if place != "text":
            pages[f"misplaced {phrase}"], expected[f"misplaced {phrase}"] = {"text": phrase}, "readable"
    for name, page in pages.items():
        sql.rows(
            "insert into stg_raw__contents (content_id, title, visible_text, embeds) values (?, ?, ?, ?)",
            name,
            page.get("title", "A page"),
            page.get("text", "") + " Some words." * 30,
            f"https://cdn.example/{page.get('embeds', 'app')}.js",
        )
    sql.rows("""
        create table int_fetches as select content_id, 200 as http_status, null::varchar as error_kind,
            null::json as headers, null::double as retry_after_seconds
        from stg_raw__contents
    """)
    sql.rows("create table due as from int_fetches")
    sql.build("int_page_signals", "int_fetch_attempts")
    assert dict(sql.rows("select content_id, reason from int_fetch_attempts")) == expected
