"""The evidence browser of the report, in Chromium."""

import re


def test_each_linked_rate_leads_to_its_pairs(example, visit):
    page, numbers = visit(example.root / "output/report.html"), example.numbers()
    followed = 0
    for link in page.locator("a[href^='#pairs?']:has([data-key])").all():
        key = link.locator("[data-key]").get_attribute("data-key")
        if numbers[key]["unit"] == "pair":
            link.evaluate("link => link.click()")
            expected = numbers[key]["k" if key.startswith("outcome_") else "n"]
            page.locator("#matching", has_text=re.compile(rf"^{expected} matching")).wait_for(timeout=3000)
            followed += 1
    assert followed > 30
    assert page.problems == []


def test_the_browser_filters_and_a_view_has_its_own_address(example, visit):
    report = example.root / "output/report.html"
    page = visit(report)
    page.select_option("[name=engine]", "lantern")
    page.select_option("[name=outcome]", "not_found")
    page.select_option("[name=template]", "pricing")
    page.fill("[name=search]", "STARTER plan")
    expected = example.value("""
        select count(*) from pairs where snapshot = '2026-09-04' and engine = 'lantern' and outcome = 'not_found'
        and template_id = 'pricing' and claim like '%Starter%'
    """)
    assert page.locator(".pair").count() == page.locator(".pair mark").count() == expected > 0
    assert "The sentence says $39, which is not on the page." in page.inner_text("#list")
    assert visit(report, "#" + page.url.partition("#")[2]).inner_text("#list") == page.inner_text("#list")
    page.emulate_media(media="print")
    assert "engine: lantern · template: pricing" in page.inner_text("#pairs")
    assert visit(report, "#pairs?engine=gone").inner_text("#matching") == (
        "0 matching pairs · engine: gone (not in this report)"
    )
