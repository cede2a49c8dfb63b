"""Keeps each fall that was seen, so that editing the anchor does not erase it.

The last build knows the falls that are not yet published. The editions know the others, even to a new database.
"""

import json
from collections.abc import Collection, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from citeaudit.core import database
from citeaudit.core.ids import stable_id
from citeaudit.ingest.raw.schema import holds_example


class _Fall(NamedTuple):
    seen_at: datetime
    edition: str | None
    card_id: str
    content_hash: str
    card: dict[str, Any]


def land_falls(editions: Path, connection: database.Connection, current_hashes: Collection[str]) -> None:
    """A text that is still a card's is left for later, so that a fall alone calls for no second build."""
    known = {fall_id for (fall_id,) in connection.execute("select fall_id from raw.falls").fetchall()}
    falls = [*_built(connection), *_published(editions, is_fictional=holds_example(connection))]
    for fall in sorted(falls, key=lambda fall: fall.seen_at):
        fall_id = stable_id("fall", fall.card_id, fall.content_hash, fall.edition is None)
        if fall_id not in known and fall.content_hash not in current_hashes:
            known.add(fall_id)
            card = json.dumps(fall.card, default=str)
            row = [fall_id, fall.card_id, fall.content_hash, fall.seen_at, fall.edition, card]
            connection.execute("insert into raw.falls values (?, ?, ?, ?, ?, ?)", row)


def _built(connection: database.Connection) -> Iterator[_Fall]:
    if database.has_table(connection, "main", "stock_cards") and database.has_table(connection, "meta", "mart_builds"):
        built_at = database.scalar(connection, "select max(built_at) from meta.mart_builds where mart = 'stock_cards'")
        # The last build may be an older version's, which has no such mart.
        has_evidence = database.has_table(connection, "main", "stock_anchors")
        anchors = database.rows(connection, "from main.stock_anchors") if has_evidence else []
        evidence = {row["card_id"]: row for row in anchors}
        for row in database.rows(connection, "from main.stock_cards where standing = 'fallen'") if built_at else ():
            card = json.loads(row.pop("card")) | row | {"evidence": evidence.get(row["card_id"])}
            yield _Fall(built_at, None, row["card_id"], row["content_hash"], card)


def _published(editions: Path, *, is_fictional: bool) -> Iterator[_Fall]:
    for path in editions.glob(f"{'fictional-' * is_fictional}[0-9]*/stock.json"):
        try:
            stock = json.loads(path.read_bytes())
            cut_at = datetime.fromisoformat(stock["cut_at"])
            yield from [
                _Fall(cut_at, stock["edition"], card["id"], card["content_hash"], _with_evidence(card, path))
                for card in stock["cards"]
                if card["standing"] == "fallen"
            ] + [
                _Fall(datetime.fromisoformat(f["seen_at"]), f["edition"], f["card_id"], f["content_hash"], f["card"])
                for f in stock.get("falls", ())
            ]
        except (OSError, ValueError, KeyError, TypeError):
            # `stock verify` names a damaged edition, and none can be cut after it. It must not stop a build.
            continue


def _with_evidence(card: dict[str, Any], export: Path) -> dict[str, Any]:
    """An older version's edition has an anchor's k and n only in its numbers.json."""
    if "evidence" in card or "key" not in card:
        return card
    return card | {"evidence": json.loads(export.with_name("numbers.json").read_bytes())["numbers"].get(card["key"])}
