"""Prices for calls whose reply gives none, from the table bundled with genai-prices. It is never updated online."""

from contextlib import suppress
from typing import Any

from genai_prices import Usage, calc_price
from genai_prices.data_snapshot import get_snapshot

from citeaudit.core.settings import Provider

# Whose way of reporting usage each wire format follows.
_EXTRACTORS = {"chat": ("openai", "chat"), "responses": ("openai", "responses"), "messages": ("anthropic", "default")}
# An unknown model, or a reply of any other shape.
_UNPRICEABLE = (LookupError, ValueError, TypeError, AttributeError, ArithmeticError)


def estimate_usd(provider: Provider, body: Any) -> float | None:
    """What a reply's tokens and searches come to. None if the table cannot say."""
    vendor, flavor = _EXTRACTORS[provider.format]
    with suppress(*_UNPRICEABLE):
        model, usage = get_snapshot().find_provider(None, vendor, None).extract_usage(body, api_flavor=flavor)
        if model and usage.input_tokens:
            return table_usd(provider, model, usage + Usage(web_searches=_searches_outside_usage(model, body)))
    return None


def table_usd(provider: Provider, model: str, usage: Usage) -> float | None:
    """At the prices of the provider if the table knows its dialect or address, and otherwise of the model's maker."""
    # A server that is declared free may well run a model that others charge for.
    if not provider.assumed_cost_usd:
        return None
    sellers: tuple[dict[str, Any], ...] = (
        ({"provider_api_url": provider.base_url}, {})
        if provider.dialect == "standard"
        else ({"provider_id": provider.dialect},)
    )
    for seller in sellers:
        with suppress(*_UNPRICEABLE):
            usd = float(calc_price(usage, model, **seller).total_price)
            return usd if 0 <= usd < 1e6 else None
    return None


def _searches_outside_usage(model: str, body: Any) -> int:
    """OpenAI lists its searches as output items, and its chat models for search make one in every call."""
    return sum(item.get("type") == "web_search_call" for item in body.get("output") or ()) or int("-search-" in model)
