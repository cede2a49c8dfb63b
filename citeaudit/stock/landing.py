"""Lands the cards and the ledger in `raw`, where SQL derives their standing."""

import json
from functools import cache

from citeaudit.core import terminal
from citeaudit.core.database import Connection
from citeaudit.core.errors import UserError
from citeaudit.core.ids import new_id, utc_now
from citeaudit.core.study import Study
from citeaudit.ingest.raw.schema import holds_example
from citeaudit.stock.falls import land_falls
from citeaudit.stock.reviews import with_current_subjects
from citeaudit.stock.stock import Stock

_warn_once = cache(terminal.warn)


def land_stock(study: Study, connection: Connection, *, is_required: bool = False) -> None:
    """A build requires it. Collection goes on with the stock last landed, since a lost day cannot be asked again."""
    folder = study.stock(holds_example(connection))
    try:
        read = Stock.read(folder)
    except UserError as error:
        if is_required:
            raise
        _warn_once(f"{error} Collection goes on, but nothing can be built until this is mended.")
        return
    land_falls(study.editions, connection, {card.content_hash for card in read.cards.values()})
    cards = [card.as_json() for card in read.cards.values()]
    # No mart reads the record of editions, so cutting one calls for no new build.
    entries = [entry for entry in with_current_subjects(read) if entry["kind"] != "edition"]
    stock = tuple(json.dumps(part, ensure_ascii=False).encode("utf-8", "replace").decode() for part in (cards, entries))
    latest = connection.execute("select cards, ledger from raw.stocks order by landed_at desc limit 1").fetchone()
    if stock != (latest or ("[]", "[]")):
        connection.execute("insert into raw.stocks values (?, ?, ?, ?)", [new_id(), utc_now(), *stock])
