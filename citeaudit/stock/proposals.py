"""A proposal is a fork of the stock. It is recorded as it was handed over, and decided card by card."""

import json
import subprocess
from pathlib import Path

from citeaudit.core import files
from citeaudit.core.errors import UserError
from citeaudit.core.text_files import decode, read_text
from citeaudit.stock.cards import card_texts, parse_stock
from citeaudit.stock.ledger import Entry
from citeaudit.stock.stock import Stock, written


def propose(stock: Stock, source: str, *, by: str, is_own_agent: bool, copied_from: str | None = None) -> Entry:
    """Set against where the fork began, so that the owner's later edits do not look like proposals to undo them."""
    written(by=by)
    current = {card.id: card.text for card in stock.cards.values()}
    if (folder := Path(source)).is_dir():
        fork, name = _texts_in(folder), f"folder {folder.resolve().name}"
        start = copied_from or _edition_of(stock, folder)
    else:
        commit = _commit(stock, source)
        fork, name = _texts_at(stock, commit), f"commit {commit}"
        start = copied_from or _git(stock, "merge-base", "HEAD", commit).strip()
    if not fork:
        raise UserError(f"{source} holds no cards. Give a copy of the stock folder, or a git ref.")
    if not start:
        raise UserError(
            "A folder does not say which differences are the proposer's and which are your own later edits. Pass --base"
            " with the edition, folder or git ref that it was copied from; `--base stock` if you have edited nothing."
        )
    base = _texts_in(Path(start)) if Path(start).is_dir() else _texts_at(stock, _commit(stock, start))
    try:
        parse_stock(fork, lambda card: card.text in (base.get(card.id), current.get(card.id)))
    except UserError as error:
        raise UserError(f"In the proposal, {error}") from None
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
    stock: Stock, number: int, card_ids: list[str], verdict: str, *, by: str, reason: str, edited: Path | None
) -> list[Entry]:
    """Cards that link to each other are decided together, since neither is valid alone."""
    written(by=by, reason=reason)
    stock.require_owner(by)
    changes = {change["card"]: change for change in stock.entry(number, "proposal")["changes"]}
    if (verdict == "adopt-with-changes") != bool(edited) or (edited and len(card_ids) > 1):
        raise UserError("adopt-with-changes, and nothing else, takes one card and --file with it as you changed it.")
    texts: dict[str, str | None] = {}
    for card_id in card_ids:
        if not (change := changes.get(card_id)):
            raise UserError(f"Proposal {number} does not touch {card_id}. It has: {', '.join(changes)}.")
        if stock.following("decision", proposal=number, card=card_id):
            raise UserError(f"{card_id} in proposal {number} is already decided. A decision is never edited.")
        card = stock.cards.get(card_id)
        if verdict == "adopt" and card and card.content_hash != change["base_hash"] and card.text != change["text"]:
            raise UserError(
                f"stock/{card_id}.md has changed since the fork. Merge the two, and use"
                " `adopt-with-changes --file FILE`."
            )
        texts[card_id] = read_text(edited) if edited else change["text"]
    if verdict != "reject":
        _adopt(stock, texts)
    common = {"kind": "decision", "proposal": number, "identity": by, "verdict": verdict, "reason": reason}
    return stock.record(*(common | {"card": card_id} for card_id in texts))


def _adopt(stock: Stock, texts: dict[str, str | None]) -> None:
    after = {card.id: card.text for card in stock.cards.values()} | texts
    try:
        kept = {card_id: text for card_id, text in after.items() if text is not None}
        parse_stock(kept, lambda card: card.id not in texts)
    except UserError as error:
        raise UserError(
            f"With that change, {error} Cards that need each other can be adopted together, as in `a,b`, and one can be"
            " mended with `adopt-with-changes --file FILE`."
        ) from None
    for card_id, text in texts.items():
        if text is None:
            (stock.folder / f"{card_id}.md").unlink(missing_ok=True)
        else:
            files.write_text(stock.folder / f"{card_id}.md", text)


def _texts_in(folder: Path) -> dict[str, str]:
    return card_texts(folder / "stock" if (folder / "stock").is_dir() else folder)


def _edition_of(stock: Stock, folder: Path) -> str | None:
    """A copy of one of this study's editions names its own base."""
    try:
        name = json.loads((folder / "manifest.json").read_bytes())["edition"]
    except (OSError, ValueError, KeyError, TypeError):
        return None
    return str(stock.folder.parent / "editions" / name) if stock.following("edition", edition=name) else None


def _commit(stock: Stock, ref: str) -> str:
    return _git(stock, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}").strip()


def _texts_at(stock: Stock, commit: str) -> dict[str, str]:
    paths = [
        Path(name) for name in _git(stock, "ls-tree", "--name-only", "-z", commit, f"{stock.folder.name}/").split("\0")
    ]
    return {
        path.stem: _git(stock, "show", f"{commit}:./{path.as_posix()}").replace("\r\n", "\n")
        for path in paths
        if files.is_card(path)
    }


def _git(stock: Stock, *arguments: str) -> str:
    result = subprocess.run(["git", *arguments], cwd=stock.folder.parent, capture_output=True, check=False)
    if result.returncode:
        raise UserError(
            "The proposal, or its base, is neither a folder nor a git ref in this study's history. Check its name."
        )
    return decode(result.stdout, "a proposed card")
