"""Walls, shells and missing pages in many wordings, and the real pages that look like them."""

import pytest

from tests.python.models.page_classes import classify

MENU = "<nav>" + "".join(f"<p><a href='/{n}'>Section number {n}</a></p>" for n in range(20)) + "</nav>"
FOOTER = "<footer>Terms. Privacy. Cookie settings. All rights reserved, 2026.</footer>"
STORY = "<p>" + "The firm makes pumps for water works, and sells them through dealers in the region. " * 4 + "</p>"
BANNER = (
    "<div><h2>We value your privacy</h2><p>We and our 300 partners use cookies to run this site and to show you "
    "personalised ads. You can change your mind at any time. By choosing Accept all, you agree to our use of cookies."
    "</p><button>Accept all</button><button>Reject all</button></div>"
)
FILLER = "<p>Go back to where you came from, or use the search box above to look through everything that we offer.</p>"

NOTICES = {
    "soft_404": [
        "This listing has expired.",
        "This post was deleted by its author.",
        "We couldn\u2019t find that page.",
        "The story you are looking for is no longer available.",
        "Die gesuchte Seite wurde leider nicht gefunden.",
        "Dieses Video wurde vom Nutzer entfernt.",
        "La page que vous cherchez n'existe plus.",
        "Este artículo ya no está disponible.",
        "A página que procura não foi encontrada.",
        "La pagina che cerchi non esiste.",
        "Deze pagina bestaat niet meer.",
        "Nie znaleziono strony.",
        "Страница не найдена",
        "该内容已被发布者删除",
        "お探しのページは見つかりませんでした。",
    ],
    "parked": [
        "Apache2 Debian Default Page",
        "This website has been suspended.",
        "This domain name has expired.",
        "Hier entsteht eine neue Internetpräsenz.",
        "Ce domaine est à vendre.",
        "该域名已过期",
    ],
}
WALLS = [
    "We use cookies and data to deliver our services. If you choose to accept all, we will also use cookies for ads.",
    "Wir und unsere Partner verwenden Cookies. Lesen Sie mit Werbung und Tracking weiter, oder werbefrei im Abo.",
    "Nous et nos partenaires utilisons des cookies. Vous pouvez retirer votre consentement à tout moment.",
    "Nosotros y nuestros socios usamos cookies. Puedes retirar tu consentimiento cuando quieras.",
    "Noi e i nostri partner utilizziamo i cookie per misurare il pubblico e mostrare annunci.",
    "Wij en onze partners gebruiken cookies om advertenties te tonen. Daarvoor vragen we je toestemming.",
    "我们和合作伙伴使用Cookie来改善体验并展示广告。点击全部接受即表示您同意。",
    "当サイトでは広告の表示のためにクッキーを使用しています。続けるには同意してください。",
]


def page(main, title="Acme", **fetch):
    return {"body": f"<title>{title}</title>{MENU}<main>{main}</main>{FOOTER}", **fetch}


CASES = {
    **{text: (page(f"<p>{text}</p>{FILLER}"), reason) for reason, texts in NOTICES.items() for text in texts},
    **{f"quoted: {t}": (page(STORY * 4 + f"<p>{t}</p>"), "readable") for texts in NOTICES.values() for t in texts},
    **{text: (page(f"<p>{text}</p><button>OK</button>"), "consent") for text in WALLS},
    **{f"banner: {text}": (page(f"<p>{text}</p><h1>Pumps</h1>{STORY}"), "readable") for text in WALLS},
    "a banner before a short article": (page(BANNER + STORY), "readable"),
    "a banner after a short article": (page(STORY + BANNER), "readable"),
    "a wall in a dialog": ({"body": f"<dialog open>{BANNER}</dialog>"}, "consent"),
    "a consent host": (page(STORY, final_url="https://consent.acme.example/m?to=a"), "consent"),
    "a recipe": (page("<p>" + "Bake the cookies for ten minutes, and let them cool. " * 8 + BANNER), "readable"),
    "only menus": (page("<div id=app></div>"), "only_menus"),
    "a shell with a banner": (page(BANNER + "<noscript>Please enable JavaScript.</noscript>"), "only_menus"),
    "an article that asks for scripts": (page(STORY + "<noscript>Please enable JavaScript.</noscript>"), "readable"),
    "an article in noscript": (page(f"<noscript>{STORY * 2}</noscript>"), "readable"),
    "an article in a header": (page(f"<header>{STORY * 4}</header>"), "readable"),
    "a passing fault": (page("<p>This page is not available. Try reloading the page.</p>"), "only_menus"),
    "news of a removal": (page(f"<h1>Video removed after complaints</h1>{STORY}"), "readable"),
    "sent to 404": (page(FILLER * 2, final_url="https://pages.example/errors/404.aspx?from=a"), "soft_404"),
    "sent to an error": (page(FILLER * 2, final_url="https://pages.example/error?code=7"), "error_page"),
    "sent to a login": (page(FILLER * 2, final_url="https://pages.example/login?next=a"), "login"),
    "sent to an article": (page(STORY * 4, final_url="https://pages.example/issues/404"), "readable"),
    "sent to a like name": (page(STORY, final_url="https://pages.example/peugeot-404"), "readable"),
    "cited as 404": (page(STORY, url="http://pages.example/404", final_url="https://pages.example/404/"), "readable"),
}


@pytest.fixture(scope="module")
def attempts():
    late = page(STORY * 20 + "<p>This post is for paid subscribers</p>")
    partial = {"cut": page(STORY, is_cut_short=True), "late": late}
    return classify({name: case for name, (case, _) in CASES.items()} | partial)


@pytest.mark.parametrize("name", CASES)
def test_reason(attempts, name):
    assert attempts.rows("select reason from int_fetch_attempts where content_id = ?", name) == [(CASES[name][1],)]


def test_which_pages_are_partial(attempts):
    sql = "select content_id, page_class, partial_reason from int_fetch_attempts where partial_reason is not null"
    assert sorted(attempts.rows(sql)) == [("cut", "live", "cut_short"), ("late", "live", "late_paywall")]
