"""Seeds, as people, Windows and spreadsheets save them."""

import pytest

from citeaudit.building import seeds
from citeaudit.core.errors import UserError

SEED = "company,alias,note\nCafé Nord,nordcafe,\n"


@pytest.mark.parametrize(
    "content",
    [
        SEED.encode("cp1252"),
        SEED.encode("utf-16"),
        SEED.replace(",", ";").encode(),
        f"Our aliases\n\n{SEED},,\n".encode(),
        " Company ,ALIAS\nCafé Nord , nordcafe\n".encode(),
    ],
)
def test_a_seed_that_dbt_would_misread_is_refused_by_it_and_mended_by_build(lab, content):
    (path := lab.study.seeds / "company_aliases.csv").write_bytes(content)
    with pytest.raises(UserError, match=r"company_aliases\.csv.*make build"):
        seeds.check(lab.study)
    seeds.mend(lab.study)
    seeds.check(lab.study)
    assert path.read_text(encoding="utf-8-sig") == SEED
    assert [kept.read_bytes() for kept in lab.study.state.rglob("*.csv")] == [content]


def test_days_and_percentages_as_a_spreadsheet_rewrites_them_are_mended(lab):
    lab.add_to_seed("page_overrides", "https://a.example,live,Me,Why,22/09/2026")
    lab.add_to_seed("published_rates", 'A study,Some,citation,people,"63,6",70%,,')
    seeds.mend(lab.study)
    assert (lab.study.seeds / "page_overrides.csv").read_text().endswith(",2026-09-22\n")
    assert (lab.study.seeds / "published_rates.csv").read_text().endswith(",63.6,70,,\n")


@pytest.mark.slow
def test_bare_dbt_names_the_seed_and_make_build_mends_it(lab):
    (lab.study.seeds / "company_aliases.csv").write_text(SEED.replace(",", ";"))
    output = lab.run("dbt", "build", expect=2).stdout
    assert "seeds/company_aliases.csv" in output
    assert "Traceback" not in output
    (lab.study.seeds / "directories.csv").write_bytes(
        "Host;Note\r\nhttps://WWW.Crunchbase.com/;Café\r\n".encode("cp1252")
    )
    assert "no answers yet" in lab.run("make", "build", "report").stdout
    assert lab.tuples("select company, alias from seeds.company_aliases") == [("Café Nord", "nordcafe")]
    assert "This study has no answers yet" in (lab.root / "output/report.html").read_text()


@pytest.mark.parametrize(
    ("seed", "line", "message"),
    [
        ("question_templates", "x,Who runs {Company}?", "must be a question that holds"),
        ("question_templates", "ceo,Who runs {company}?", "same template_id is on row 9"),
        ("company_aliases", "Acme,,", "`alias` is empty"),
        ("page_overrides", "https://a.example,alive,Me,Why,", "one of live"),
        ("directories", "a.example b.example,,", "one host"),
    ],
)
def test_a_bad_seed_row_is_named(lab, seed, line, message):
    lab.add_to_seed(seed, line)
    with pytest.raises(UserError, match=rf"{seed}.csv, row \d+: .*{message}"):
        seeds.mend(lab.study)
