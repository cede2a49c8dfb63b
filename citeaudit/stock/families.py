"""A model's family is its maker, so that Claude and Anthropic, or GPT and OpenAI, are not taken for strangers."""

import re

from citeaudit.core.errors import UserError
from citeaudit.core.settings import Engine

_FAMILIES = {
    "anthropic": "anthropic|claude|sonnet|opus|haiku",
    "openai": r"open ?ai|gpt|chatgpt|codex|o\d",
    "google": "google|deepmind|gemini|gemma|bard",
    "meta": "meta|llama",
    "mistral": "mistral(ai)?|(mix|codes|devs|magis|minis|pix)tral",
    "deepseek": "deepseek",
    "alibaba": "alibaba|qwen|qwq",
    "xai": "x[-.]?ai|grok",
    "cohere": "cohere|command[- ][ar]",
    "perplexity": "perplexity|sonar",
    "moonshot": "moonshot(ai)?|kimi",
    "zhipu": "zhipu|z[-.]ai|glm",
    "microsoft": "microsoft|phi",
    "amazon": "amazon|nova",
    "nvidia": "nvidia|nemotron",
    "minimax": "minimax",
    "human": "humans?|person|people",
}


def known_families(name: str) -> set[str]:
    return {maker for maker, names in _FAMILIES.items() if re.search(rf"(?<![a-z])({names})(?![a-z])", name.lower())}


def families(names: str) -> set[str]:
    """Every family in a text such as "Claude and GPT". A name that is not known stands for itself."""
    parts = filter(None, map(str.strip, re.split(r"[,;&+]|\sand\s", names.lower())))
    return {found for part in parts for found in known_families(part) or {part}}


def family(names: str) -> str:
    """As cards and the ledger hold it."""
    return ", ".join(sorted(families(names)))


def families_of(engine: Engine) -> set[str]:
    if found := known_families(engine.model or "") | families(engine.family or ""):
        return found
    raise UserError(f"The family of {engine.name} is not known. Add `family:` and its maker to it in study.yml.")


def shared_with(authors: set[str], model: str) -> set[str]:
    """The authors' families that a model's name belongs to. One that is not known is matched by its first word."""
    words = re.findall(r"[a-z]+", model.lower())
    unknown = {name for name in unknown_among(authors) if re.split(r"[^a-z]", name)[0] in words}
    return authors & known_families(model) | unknown


def unknown_among(names: set[str]) -> set[str]:
    return names - _FAMILIES.keys()
