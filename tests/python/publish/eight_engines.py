"""A study unlike the example: eight engines with long, similar names, over three days, with imported pages."""

from tests.harness.lab import article
from tests.python.scoring import Cases

DAYS = ("2025-03-03", "2025-03-04", "2025-03-05")
# The later a name comes in the alphabet, the better its engine does.
ENGINES = [
    "assistant",
    "gateway/northern-research-laboratories/deep-search-preview-01",
    "gateway/northern-research-laboratories/deep-search-preview-02",
    "gateway/northern-research-laboratories/deep-search-preview-03",
    "harbour_answers_enterprise_edition_with_live_web_search_large",
    "harbour_answers_enterprise_edition_with_live_web_search_small",
    "the new assistant of our own product (with retrieval switched on)",
    "zephyr",
]
FIRMS = [start + end for start in ("Zorv", "Quill", "Velm", "Brixt") for end in ("ex", "ora", "ane", "ium")]


def _sentence(firm, amount, year=2012):
    return f"{firm} raised ${amount} million from investors in its second funding round. {firm} was founded in {year}."


def _answer(day, skill, place, firm):
    is_right = (place + day) % len(FIRMS) < 2 * skill + 1
    raised, founded = _sentence(firm, 40 if is_right else 85, 2012 if is_right else 2009).split(". ")
    return {
        "engine": ENGINES[skill],
        "question": f"What is known of {firm}?",
        "entity": firm,
        "answer": f"{raised}.[1] {founded}[1]",
        "citations": [f"https://eight.example/{firm}"],
        "asked_at": DAYS[day],
    }


CASES = Cases(
    answers=[
        _answer(day, skill, place, firm)
        for day in range(len(DAYS))
        for skill in range(len(ENGINES))
        for place, firm in enumerate(FIRMS)
    ],
    pages=[
        {"url": f"https://eight.example/{firm}", "status": 200, "body": article(_sentence(firm, 40))} for firm in FIRMS
    ],
)
