"""The Responses format: OpenAI's web search and Perplexity's Agent API."""

from citeaudit.core.settings import Engine, Provider
from citeaudit.ingest.engines.wire import Json, Prompt, Reply, Request, bearer, offset_span, without_nulls


def request(engine: Engine, provider: Provider, prompt: Prompt, turns: list[Json]) -> Request:
    body: Json = {
        "model": engine.model,
        "preset": engine.preset,
        "input": prompt.user,
        # Only when there is one, since it replaces a preset's own prompt.
        "instructions": prompt.system,
        "temperature": engine.temperature,
        "max_output_tokens": engine.max_tokens,
        "tools": [{"type": "web_search"}] if engine.web_search else None,
    }
    path = "/agent" if provider.dialect == "perplexity" else "/responses"
    return Request(path, without_nulls(body | engine.extra), bearer(provider))


def decode(turns: list[Json]) -> Reply:
    body = turns[-1]
    if body.get("status") != "completed":
        reason = (body.get("incomplete_details") or {}).get("reason")
        if reason in ("max_output_tokens", "content_filter"):
            return Reply(is_cut=reason == "max_output_tokens", is_refused=reason == "content_filter")
        return Reply(error={"message": f"the run is {body.get('status')}" + (f": {reason}" if reason else "")})
    reply = Reply()
    for item in body["output"]:
        if item["type"] == "message":
            _add_message(reply, item)
        elif item["type"] == "search_results":
            reply.sources += [{"url": found["url"], "marker": found.get("id")} for found in item.get("results") or []]
        elif item["type"] == "fetch_url_results":
            reply.sources += [{"url": page["url"]} for page in item.get("contents") or []]
        elif item["type"] == "web_search_call":
            reply.sources += [{"url": found.get("url")} for found in (item.get("action") or {}).get("sources") or []]
    return reply


def _add_message(reply: Reply, message: Json) -> None:
    reply.text += "\n\n" if reply.text else ""
    for part in message["content"]:
        for annotation in part.get("annotations") or []:
            if annotation.get("url"):
                reply.sources.append({"url": annotation["url"]})
                # Offsets count from the start of their own part.
                reply.spans += offset_span(annotation, shift=len(reply.text))
        reply.text += part.get("text") or ""
