"""Lands the cards and the ledger in `raw`, where SQL derives their standing."""

import json

from citeaudit.database import Connection, scalar
from citeaudit.ids import new_id, utc_now
from citeaudit.study import Study
from ingest.raw.schema import holds_example
from ingest.stock.cards import read_stock
from ingest.stock.ledger import read_ledger


def land_stock(study: Study, connection: Connection) -> None:
    folder = study.stock(holds_example(connection))
    cards = [card.as_json() for card in read_stock(folder).values()]
    stock = tuple(
        json.dumps(part, ensure_ascii=False).encode("utf-8", "replace").decode()
        for part in (cards, read_ledger(folder))
    )
    latest = connection.execute("select cards, ledger from raw.stocks order by landed_at desc limit 1").fetchone()
    if stock != (latest or ("[]", "[]")):
        connection.execute("insert into raw.stocks values (?, ?, ?, ?)", [new_id(), utc_now(), *stock])


def is_built(connection: Connection) -> bool:
    """Whether the marts were built after the stock, and the last fetch of an anchor's source, were landed."""
    sql = """
        select coalesce(
            greatest((select max(landed_at) from raw.stocks), (select max(landed_at) from raw.fetches
                where round_kind = 'anchor'))
            < (select max(built_at) from meta.mart_builds where mart = 'stock_cards'),
            true
        )
    """
    return bool(scalar(connection, sql))
