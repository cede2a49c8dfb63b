"""A model's family is its maker, so that Claude and Anthropic, or GPT and OpenAI, are not taken for strangers."""

import re

from citeaudit.errors import UserError
from citeaudit.settings import Engine

_FAMILIES = {
    "anthropic": "anthropic|claude",
    "openai": r"openai|gpt|chatgpt|o\d",
    "google": "google|gemini|gemma",
    "meta": "meta|llama",
    "mistral": "mistral|mixtral",
    "deepseek": "deepseek",
    "alibaba": "alibaba|qwen",
    "xai": "x-?ai|grok",
    "cohere": "cohere|command-[ar]",
    "perplexity": "perplexity|sonar",
    "human": "human|person",
}


def known_family(name: str) -> str | None:
    return next(
        (family for family, names in _FAMILIES.items() if re.search(rf"\b({names})(\b|\d)", name.lower())), None
    )


def family(name: str) -> str:
    return known_family(name) or name.strip().lower()


def family_of(engine: Engine) -> str:
    if found := known_family(engine.model or "") or (engine.family and family(engine.family)):
        return found
    raise UserError(f"The family of {engine.name} is not known. Add `family:` and its maker to it in study.yml.")
