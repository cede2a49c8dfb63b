"""A proposal is a fork of the stock. It is recorded as it was handed over, and decided a card at a time."""

import subprocess
from pathlib import Path

from citeaudit.errors import UserError
from citeaudit.text_files import decode, read_text
from ingest.stock.cards import card_texts, parse_stock
from ingest.stock.ledger import Entry
from ingest.stock.stock import Stock, written


def propose(stock: Stock, source: str, *, by: str, is_own_agent: bool) -> Entry:
    written(by=by)
    current = {card.id: card.text for card in stock.cards.values()}
    if (folder := Path(source)).is_dir():
        folder = folder / "stock" if (folder / "stock").is_dir() else folder
        base, fork, name = current, card_texts(folder), f"folder {Path(source).resolve().name}"
    else:
        # Set against where the fork began, so that the owner's later edits do not look like proposals to undo them.
        commit = _git(stock, "rev-parse", "--verify", "--end-of-options", f"{source}^{{commit}}").strip()
        base = _texts_at(stock, _git(stock, "merge-base", "HEAD", commit).strip())
        fork, name = _texts_at(stock, commit), f"commit {commit}"
    if not fork:
        raise UserError(f"{source} holds no cards. Give a copy of the stock folder, or a git ref.")
    parse_stock(fork)
    changes = [
        {
            "card": card_id,
            "change": "removed" if card_id not in fork else "changed" if card_id in current else "added",
            "base_hash": stock.cards[card_id].content_hash if current.get(card_id) == base.get(card_id, "") else None,
            "text": fork.get(card_id),
        }
        for card_id in sorted({*base, *fork})
        if fork.get(card_id) not in (base.get(card_id), current.get(card_id))
    ]
    if not changes:
        raise UserError(f"{source} changes no card, so there is nothing to propose.")
    return stock.record(
        {"kind": "proposal", "identity": by, "is_own_agent": is_own_agent, "source": name, "changes": changes}
    )[0]


def decide(
    stock: Stock, number: int, card_id: str, verdict: str, *, by: str, reason: str, edited: Path | None
) -> Entry:
    written(by=by, reason=reason)
    stock.require_owner(by)
    changes = {change["card"]: change for change in stock.entry(number, "proposal")["changes"]}
    if card_id not in changes:
        raise UserError(f"Proposal {number} does not touch {card_id}. It has: {', '.join(changes)}.")
    if stock.following("decision", proposal=number, card=card_id):
        raise UserError(f"{card_id} in proposal {number} is already decided. A decision is never edited.")
    if (verdict == "adopt-with-changes") != bool(edited):
        raise UserError("adopt-with-changes, and nothing else, takes --file with the card as you changed it.")
    if verdict != "reject":
        change = changes[card_id]
        has_moved_on = card_id in stock.cards and stock.cards[card_id].content_hash != change["base_hash"]
        if verdict == "adopt" and has_moved_on and stock.cards[card_id].text != change["text"]:
            raise UserError(
                f"stock/{card_id}.md has changed since the fork. Merge the two, and use adopt-with-changes."
            )
        _adopt(stock, card_id, read_text(edited) if edited else change["text"])
    entry = {
        "kind": "decision",
        "proposal": number,
        "card": card_id,
        "identity": by,
        "verdict": verdict,
        "reason": reason,
    }
    return stock.record(entry)[0]


def _adopt(stock: Stock, card_id: str, text: str | None) -> None:
    others = {card.id: card.text for card in stock.cards.values() if card.id != card_id}
    parse_stock(others if text is None else others | {card_id: text})
    if text is None:
        (stock.folder / f"{card_id}.md").unlink(missing_ok=True)
    else:
        (stock.folder / f"{card_id}.md").write_text(text, encoding="utf-8")


def _texts_at(stock: Stock, commit: str) -> dict[str, str]:
    paths = [
        Path(name) for name in _git(stock, "ls-tree", "--name-only", "-z", commit, f"{stock.folder.name}/").split("\0")
    ]
    return {
        path.stem: _git(stock, "show", f"{commit}:./{path.as_posix()}").replace("\r\n", "\n")
        for path in paths
        if path.suffix == ".md" and path.name != "README.md"
    }


def _git(stock: Stock, *arguments: str) -> str:
    result = subprocess.run(["git", *arguments], cwd=stock.folder.parent, capture_output=True, check=False)
    if result.returncode:
        raise UserError(
            "The proposal is neither a folder nor a git ref that shares this study's history. Check its name."
        )
    return decode(result.stdout, "a proposed card")
