"""An edition's exports, and its pages. The pages are rendered from stock.json alone, so they add nothing to it."""

import json
from pathlib import Path
from typing import Any

from citeaudit.publish.marts import Marts
from citeaudit.publish.pages import environment

_HEADLINES = ("pair_pass.latest.all.all", "claim_pass.latest.all.all")
_ORDER = "list_position(['question', 'derivation', 'tradeoff', 'anchor'], card_type), card_id"


def export(marts: Marts, about: dict[str, Any], ledger: list[dict[str, Any]], previous: Path | None) -> dict[str, Any]:
    def following(kind: str, field: str, number: int) -> list[dict[str, Any]]:
        return [entry for entry in ledger if entry["kind"] == kind and entry.get(field) == number]

    stock: dict[str, Any] = about | {
        "headlines": {key: marts.numbers[key] for key in _HEADLINES if key in marts.numbers},
        "cards": [json.loads(row.pop("card")) | row for row in marts.rows(f"from stock_cards order by {_ORDER}")],
        "health": marts.rows("from stock_health order by card_type = 'all', card_type"),
        "checks": marts.rows("from stock_checks order by entry_number"),
        "findings": marts.rows("from stock_findings order by entry_number"),
        "proposals": [
            entry | {"decisions": {d["card"]: d for d in following("decision", "proposal", entry["number"])}}
            for entry in ledger
            if entry["kind"] == "proposal"
        ],
        "comparisons": [
            entry
            | {
                kind: next(iter(following(kind, "comparison", entry["number"])), None)
                for kind in ("preference", "opening")
            }
            for entry in ledger
            if entry["kind"] == "seal"
        ],
        "strangers": [entry for entry in ledger if entry["kind"] == "stranger"],
        "ledger_lines": len(ledger),
    }
    stock["changes"] = _changes(read(previous), stock, ledger) if previous else None
    exported: dict[str, Any] = json.loads(json.dumps(stock, default=str))
    return exported


def read(edition: Path) -> dict[str, Any]:
    stock: dict[str, Any] = json.loads((edition / "stock.json").read_bytes())
    return stock


def _changes(before: dict[str, Any], after: dict[str, Any], ledger: list[dict[str, Any]]) -> dict[str, Any]:
    old, new = ({card["id"]: card for card in stock["cards"]} for stock in (before, after))
    both = [card_id for card_id in new if card_id in old]
    return {
        "added": [card_id for card_id in new if card_id not in old],
        "removed": [card_id for card_id in old if card_id not in new],
        "edited": [card_id for card_id in both if old[card_id]["content_hash"] != new[card_id]["content_hash"]],
        "standing": {
            c: [old[c]["standing"], new[c]["standing"]] for c in both if old[c]["standing"] != new[c]["standing"]
        },
        "headlines": {
            key: [before["headlines"].get(key), entry]
            for key, entry in after["headlines"].items()
            if before["headlines"].get(key) != entry
        },
        "new_ledger_lines": [e["number"] for e in ledger[before["ledger_lines"] :] if e["kind"] != "edition"],
    }


def render(stock: dict[str, Any]) -> dict[str, str]:
    pages = environment()
    site = pages.get_template("site/index.html")
    return {
        "stock.json": json.dumps(stock, indent=2, ensure_ascii=False),
        "llms-full.txt": environment(is_plain_text=True).get_template("site/llms-full.txt").render(stock=stock),
        "index.html": site.render(stock=stock, link="cards/{}.html", is_whole=False),
        "stock.html": site.render(stock=stock, link="#card-{}", is_whole=True),
        **{
            f"cards/{card['id']}.html": pages.get_template("site/card.html").render(
                stock=stock, card=card, link="{}.html"
            )
            for card in stock["cards"]
        },
    }
