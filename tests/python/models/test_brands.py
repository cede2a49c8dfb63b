"""Which answers mention a listed brand, in which sentence, and on which sources."""

import pytest

from tests.python.scoring import Cases

# A brand, an answer, and whether it mentions that brand.
CASES = [
    ("Harlowen Tiles", "Good firms:\n\n1. **[Harlowen Tiles](https://a.example)**\n   Quick.", True),
    ("Brennick Law", "## [Brennick Law](https://a.example)\nOpen late.", True),
    ("Ostrava Bikes", "One stands out.\n\n[Ostrava Bikes](https://a.example)\n\nIt is cheap.", True),
    ("Pellam News", "Prices rose last year.\n[Pellam News](https://a.example)", False),
    ("Corvane Times", "Prices rose last year.\n\nSources:\n1. [Corvane Times](https://a.example)", False),
    ("Dorwin", "It rose.\n\n- [Why the price of bread rose so fast, by Dorwin](https://a.example)", False),
    ("Tile-IQ", "We like Tile IQ.", True),
    ("Roof-IQ", "We like RoofIQ.", True),
    ("Lumen Yard", "We like Lumen-Yard.", True),
    ("Every Day", "It is an everyday tool.", False),
    ("T.K. Orrin", "We like TK Orrin.", True),
    ("MB Sayle", "We like M. B. Sayle for this.", True),
    ("St Brannoc", "We like St. Brannoc.", True),
    ("Haldor Bros. Roofing", "We like Haldor Bros. Roofing a lot.", True),
    ("Søndal", "We like Sondal.", True),
    ("Lodka Weiss", "We like Łódka Weiß.", True),
    ("Varn Cloud", "We like Varn\u202fCloud.", True),
    ("Quill Suite", "We like Quill® Suite.", True),
    ("Penn & Sorrel", "We like Penn\u2009&\u2009Sorrel.", True),
    ("Ash & Tarrow", "We like Ash and Tarrow.", True),
    ("Salt & Pepper", "Add salt and pepper.", False),
    ("Q&Z", "We like Q & Z.", True),
    ("M&Z", "We like MZ Word.", False),
    ("Zed++", "We like Zed and Zed#.", False),
    ("7-Tavern", "We like 7‑Tavern.", True),
    ("L'Orvane", "We like L’Orvane’s.", True),
    ("华伟", "我们喜欢华伟的产品。", True),
    ("!!!", "We like it.", False),
    ("HubTrail", "We like Hubtrail.", True),
    ("Salesfern", "We like SalesFern¹ a lot.", True),
    ("Close", "Close more deals with a good tool.", False),
    ("Timeline", "Timeline is a good tool.", True),
    ("Vexmoor", "Vexmoor pricing is fair.", True),
    ("Morrows", "We like Morrow’s.", True),
    ("Wow! Worktops", "For this, Wow! Worktops is the usual choice.", True),
    ("Got Leaks? Plumbers", "For this, Got Leaks? Plumbers is the usual choice.", True),
    ("Yippee!", "We like Yippee a lot.", True),
    ("Verve Kitchens", "We like Verve. Kitchens are dear.", False),
    ("Keel Dental", "We like Keel, Dental Plus and others.", False),
    ("Tansy", "We like TansyTansy.", False),
    ("Grendle", "<think>Grendle closed.</think>We like others.", False),
]
SOURCED = (
    "Many firms do this work well.[1] For roofs, Yay! Roofers is the usual choice.[2]"
    " Most like Yay! Roofers for speed.[3]\n\n- [Linkwell Slate](https://linkwell.example/?utm_source=x)"
)
ASKED = {"engine": "brands", "asked_at": "2019-05-01"}
SCORING = Cases(
    answers=[
        *(ASKED | {"question": f"Case {n}?", "answer": case[1], "niche": f"case {n}"} for n, case in enumerate(CASES)),
        ASKED
        | {
            "question": "Who?",
            "answer": SOURCED,
            "niche": "sourced",
            "row_type": "business",
            "citations": [f"https://brands.example/{n}" for n in (1, 2, 3)],
        },
    ],
    seeds={
        "brands": [
            *(f"{case[0]},case {n}," for n, case in enumerate(CASES)),
            "Yay! Roofers,sourced,",
            "Linkwell Slate,sourced,",
        ]
    },
)


@pytest.mark.parametrize(("brand", "is_mentioned"), [(case[0], case[2]) for case in CASES])
def test_a_mention(scored, brand, is_mentioned):
    assert scored.tuples("select k, n from brand_totals where brand = ? and engine = 'all'", brand) == [
        (is_mentioned, 1)
    ]


def test_a_mention_has_its_sentence_and_sources(scored):
    second, third, link = "https://brands.example/2", "https://brands.example/3", "https://linkwell.example/"
    sql = "select brand, sentence, sources, all_sources from brand_mentions where question = 'Who?' order by position"
    assert scored.tuples(sql) == [
        ("Yay! Roofers", "For roofs, Yay! Roofers is the usual choice.", [second], [second, third]),
        ("Linkwell Slate", "Linkwell Slate", [link], [link]),
    ]


def test_a_row_type_that_the_agreement_leaves_out_still_counts_for_brands(scored):
    assert scored.value("select answers from tracking_selection where (scope, reason) = ('headline', 'other_row_type')")
    sql = "select k, n from brand_rates where (brand, engine, metric) = ('Yay! Roofers', 'brands', 'mention_rate')"
    assert scored.tuples(sql) == [(1, 1)]
