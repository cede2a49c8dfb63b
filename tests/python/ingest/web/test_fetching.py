"""Faults of the open web, from real loopback servers, through `citeaudit fetch`."""

import base64
import gzip
import io
import itertools
import socket
import ssl
import struct
import threading
import time
import zlib
from contextlib import ExitStack

import pytest
import trustme
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from benchmarks.timing import timed
from tests.harness.lab import article
from tests.harness.servers import Response, as_json, chat_reply, serving

KEY, LOGIN = "sk-planted-key-0123456789", "planted-user:planted-password"
FIGURE = "The company raised $40 million"
PAGE = article(FIGURE)
# For each path: its class, reason and outcome.
EXPECTED = {
    "ok": ("live", "readable", "found"),
    "drip": ("unreachable", "timeout", "unverifiable"),
    "slow": ("live", "readable", "found"),
    "endless": ("empty", "too_large", "unverifiable"),
    "bomb": ("empty", "too_large", "unverifiable"),
    "gzip": ("live", "readable", "found"),
    "bad-gzip": ("unreachable", "bad_response", "unverifiable"),
    "loop": ("unreachable", "too_many_redirects", "unverifiable"),
    "reset": ("unreachable", "reset", "unverifiable"),
    "busy-once": ("live", "readable", "found"),
    "busy": ("gated", "http_429", "unverifiable"),
    "html.pdf": ("live", "readable", "found"),
    "pdf": ("live", "readable", "found"),
    "long-pdf": ("live", "readable", "unverifiable"),
    "broken-pdf": ("empty", "unreadable_type", "unverifiable"),
    "image": ("empty", "unreadable_type", "unverifiable"),
    "text": ("live", "readable", "found"),
    "shift-jis": ("live", "readable", "found"),
    "utf-16": ("live", "readable", "found"),
    "nested": ("empty", "unreadable_type", "unverifiable"),
    "to-home": ("live", "readable", "not_found"),
    "cookie": ("live", "readable", "found"),
    "to-file": (None, "unsupported_scheme", None),
    "private/page": (None, "robots", None),
    "to-private": (None, "robots", None),
    "unwelcome": ("live", "readable", "found"),
    "worse-by-proxy": ("gated", "http_403", "unverifiable"),
    "proxy-fails": ("gated", "http_403", "unverifiable"),
    "proxy-fails-once": ("live", "readable", "found"),
    "tls/ok": ("live", "readable", "found"),
    "tls/unwelcome": ("live", "readable", "found"),
    "unchained/ok": ("dead", "tls", "unverifiable"),
    "closed/ok": ("unreachable", "refused", "unverifiable"),
    "nowhere/ok": ("dead", "no_such_host", "gone"),
    "malformed/ok": ("dead", "invalid_url", "unverifiable"),
}


def pdf(*texts):
    with PdfPages(file := io.BytesIO()) as document:
        for text in texts:
            figure = Figure()
            figure.text(0, 0.5, "A line of an annual report, to give it some length.\n" * 7 + text, parse_math=False)
            document.savefig(figure)
    return file.getvalue()


def bomb():
    """A gzip stream that inflates to 1 GB."""
    deflater = zlib.compressobj(wbits=31)
    first, later = (deflater.compress(b" " * 10**7) + deflater.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + later * 99


def drip():
    for _ in range(300):
        time.sleep(0.1)
        yield b" "


class Web:
    def __init__(self):
        self.tunnels = set()
        self.fixed = {
            "robots.txt": Response("User-agent: citeaudit\nDisallow: /private/\n"),
            "bomb": Response(bomb(), headers={"Content-Encoding": "gzip"}),
            "gzip": Response(gzip.compress(PAGE.encode()), headers={"Content-Encoding": "gzip"}),
            "bad-gzip": Response(b"\x1f\x8b" + b"junk" * 99, headers={"Content-Encoding": "gzip"}),
            "busy": Response("", 429),
            "html.pdf": Response(PAGE, headers={"Content-Type": "application/pdf"}),
            "pdf": Response(pdf(FIGURE), headers={"Content-Type": "application/octet-stream"}),
            "long-pdf": Response(pdf("", "", FIGURE)),
            "broken-pdf": Response(b"%PDF-1.7 and no more"),
            "image": Response(b"\x89PNG\r\n" + bytes(900) + FIGURE.encode()),
            "text": Response("1 < 2. " * 50 + FIGURE, headers={"Content-Type": "text/plain"}),
            "shift-jis": Response(('<meta charset="shift_jis">' + article("調達額は4000万美元")).encode("shift_jis")),
            "utf-16": Response(PAGE.encode("utf-16")),
            "nested": Response("<div>" * 400_000),
            "": Response(article("Welcome")),
            **{
                path: Response("", 302, {"Location": target})
                for path, target in (
                    ("loop", "/loop"),
                    ("to-home", "/"),
                    ("to-file", "file:///x"),
                    ("to-private", "/private/x"),
                )
            },
        }
        self.busy = itertools.count()
        self.flaky = itertools.count()

    def site(self, seen):
        path = seen.path[1:]
        if path == "reset":
            seen.connection.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n" + PAGE.encode())
            seen.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            return None
        if path == "slow":
            time.sleep(1.5)
        if path == "cookie" and "Cookie" not in seen.headers:
            return Response("", 302, {"Location": "/cookie", "Set-Cookie": "a=b"})
        if path == "busy-once" and not next(self.busy):
            return Response("", 429, {"Retry-After": "1"})
        if path in ("unwelcome", "worse-by-proxy", "proxy-fails", "proxy-fails-once"):
            if seen.connection.getpeername() not in self.tunnels:
                return Response("", 403)
            return Response(PAGE + f"<!-- {LOGIN} -->", 404 if path == "worse-by-proxy" else 200)
        streams = {"drip": Response(drip()), "endless": Response(itertools.repeat(b"<p>more</p>" * 9999, 9999))}
        return streams.get(path) or self.fixed.get(path) or Response(PAGE)

    def proxy(self, seen):
        """A forward proxy that relays only to the servers of this test."""
        if seen.headers["Proxy-Authorization"] != f"Basic {base64.b64encode(LOGIN.encode()).decode()}":
            return Response("", 407)
        host, _, path = seen.path.removeprefix("http://").partition("/")
        if host not in self.hosts or path == "proxy-fails" or (path == "proxy-fails-once" and not next(self.flaky)):
            return Response(f"No route for {LOGIN}", 502)
        with socket.create_connection(("127.0.0.1", int(host.split(":")[1]))) as upstream:
            self.tunnels.add(upstream.getsockname())
            if seen.method == "CONNECT":
                seen.connection.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
                threading.Thread(target=relay, args=(seen.connection, upstream), daemon=True).start()
            else:
                upstream.sendall(f"GET /{path} HTTP/1.1\r\nUser-Agent: {seen.headers['User-Agent']}\r\n\r\n".encode())
            relay(upstream, seen.connection)
        return None


def relay(source, target):
    try:
        while data := source.recv(65536):
            target.sendall(data)
    except OSError:
        return


def tls(authority):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("localhost").configure_cert(context)
    return context


def cited_blocks(seen, site):
    content = [
        {"type": "web_search_tool_result", "content": [{"url": f"{site}/uncited"}]},
        {"type": "text", "text": f"{FIGURE} in all. ", "citations": [{"url": f"{site}/block"}]},
        {"type": "text", "text": "It has had 300 staff since the spring.[1]"},
    ]
    return as_json({"content": content, "stop_reason": "max_tokens" if seen.json["max_tokens"] == 9 else "end_turn"})


@pytest.fixture(scope="module")
def run(new_lab):
    lab, web, trusted = new_lab(), Web(), trustme.CA()
    # A leaf without the intermediate that signed it: browsers fetch that, and clients refuse.
    leaf, unchained = (
        trusted.create_child_ca().issue_cert("localhost"),
        ssl.create_default_context(ssl.Purpose.CLIENT_AUTH),
    )
    (lab.root / "leaf.pem").write_bytes(leaf.private_key_pem.bytes() + leaf.cert_chain_pems[0].bytes())
    unchained.load_cert_chain(lab.root / "leaf.pem")
    trusted.cert_pem.write_to_path(lab.root / "ca.pem")
    with ExitStack() as stack:
        lab.site, secure, broken = (
            stack.enter_context(serving(web.site, tls=t)) for t in (None, tls(trusted), unchained)
        )
        lab.proxy, closed = stack.enter_context(serving(web.proxy)), stack.enter_context(socket.socket())
        closed.bind(("127.0.0.1", 0))
        bases = {
            "tls": f"https://localhost:{secure.server_port}",
            "unchained": f"https://localhost:{broken.server_port}",
            "closed": f"http://127.0.0.1:{closed.getsockname()[1]}",
            "nowhere": "http://nowhere.invalid",
            "malformed": "http://[oops",
        }
        web.hosts = {url.partition("//")[2] for url in (lab.site.url, bases["tls"], bases["unchained"])}
        lab.urls = {
            name: f"{bases[name.split('/')[0]]}/{name.split('/')[1]}"
            if name.split("/")[0] in bases
            else f"{lab.site.url}/{name}"
            for name in EXPECTED
        }

        def echo(seen):
            if seen.json["model"] == "blocks":
                return cited_blocks(seen, lab.site.url)
            return chat_reply(
                f"{FIGURE} [1-{len(EXPECTED)}]. You sent {seen.headers['Authorization']}.", lab.urls.values()
            )

        provider = stack.enter_context(serving(echo))
        lab.configure(
            providers={
                "p": {"format": "chat", "base_url": provider.url, "key_env": "PLANTED_API_KEY"},
                "q": {"format": "messages", "base_url": provider.url},
            },
            engines=[
                {"provider": "p", "model": "m"},
                {"provider": "q", "model": "blocks"},
                {"provider": "q", "model": "blocks", "name": "cut", "max_tokens": 9},
            ],
            research_url="https://study.example/about",
            fetch={
                "timeout_seconds": 1,
                "retry_timeout_seconds": 3,
                "max_pdf_pages": 2,
                "max_reading_seconds": 4,
                "per_host": 8,
            },
        )
        lab.add_to_seed("extra_questions", "How much did it raise?,,,,")
        (lab.root / ".env").write_text(f"PLANTED_API_KEY={KEY}\n")
        lab.environment["SSL_CERT_FILE"] = str(lab.root / "ca.pem")
        lab.outputs = [lab.citeaudit("ingest", "--yes")]
        lab.seen_while_guarded = lab.site.paths()
        old = {"engine": "old", "question": "Q?", "answer": f"{FIGURE}.[1]", "asked_at": "2026-01-02"}
        lab.bring_in("answers", [old | {"citations": [f"{lab.site.url}/old"]}])
        lab.direct = timed(lab, "citeaudit", "fetch", "--allow-private")
        for login in ("planted-user:wrong-password", LOGIN):
            lab.environment["CITEAUDIT_PROXY"] = lab.proxy.url.replace("//", f"//{login}@")
            lab.outputs.append(lab.citeaudit("fetch", "--allow-private", "--refetch"))
        lab.requests = len(lab.site.seen), len(lab.proxy.seen), len(provider.seen)
        lab.outputs.append(lab.citeaudit("run", "--allow-private"))
        lab.requests_again = len(lab.site.seen), len(lab.proxy.seen), len(provider.seen)
    return lab


@pytest.mark.parametrize("name", EXPECTED)
def test_each_fault_ends_in_its_class_and_reason(run, name):
    assert run.tuples("select page_class, reason, outcome from pairs where url = ?", run.urls[name]) == [EXPECTED[name]]


def test_private_addresses_are_not_requested_until_allowed(run):
    assert run.seen_while_guarded == []
    assert "--allow-private" in run.outputs[0].stderr


def test_the_faults_take_little_memory_and_time(run):
    assert run.direct.peak_mb < 500
    assert run.value("select max(seconds) from raw.fetches") < 8


def test_the_bot_is_identified_on_every_request(run):
    agents = {seen.headers["User-Agent"] for seen in run.site.seen}
    assert agents == {"citeaudit/0.1.0 (citation audit bot; lab@study.example; +https://study.example/about)"}


def test_a_disallowed_url_is_requested_neither_directly_nor_by_proxy(run):
    assert [path for path in run.site.paths() + run.proxy.paths() if "/private/" in path] == []
    assert run.numbers()["url_robots.latest.all.all"]["k"] == 2


def test_retry_after_is_honoured(run):
    first, second = (seen.at for seen in run.site.seen if seen.path == "/busy-once")
    assert second - first >= 1


def test_redirects_are_kept(run):
    sql = "select redirects, final_url, is_redirected_to_home from pages where url = ?"
    assert run.tuples(sql, run.urls["to-home"]) == [([f"302 {run.urls['to-home']}"], f"{run.site.url}/", True)]


def test_the_proxy_gets_one_retry_and_each_pass_is_counted(run):
    sql = "select error_kind, count(*) from raw.fetches where url = ? and pass = 3 group by 1"
    assert dict(run.tuples(sql, run.urls["proxy-fails"])) == {"proxy_down": 2, "proxy_error": 2}
    assert "Check CITEAUDIT_PROXY" in run.outputs[1].stderr
    assert dict(run.tuples("select pass, urls_moved from fetch_passes where engine = 'm'")) == {1: 0, 2: 2, 3: 3}


def test_a_second_ingest_asks_and_fetches_nothing(run):
    assert run.requests_again == run.requests
    assert "Leaving out 1 call whose reply was cut short" in run.outputs[-1].stderr


def test_an_old_answers_page_is_not_refetched_on_the_day_that_it_was_first_seen(run):
    assert run.site.paths().count("/old") == 1


def test_secrets_are_nowhere(run):
    texts = [output.stdout + output.stderr for output in run.outputs]
    for schema, table in run.tuples("select schema_name, table_name from duckdb_tables()"):
        texts.append(str(run.tuples(f'from "{schema}"."{table}"')))
    texts += [str(gzip.decompress(body)) for (body,) in run.tuples("select gzipped_body from raw.contents")]
    texts += [str(path.read_bytes()) for path in run.root.rglob("*") if path.is_file() and path.name != ".env"]
    everything = "".join(texts)
    assert "You sent Bearer [redacted]" in everything
    for secret in (KEY, *LOGIN.split(":"), "wrong-password", base64.b64encode(LOGIN.encode()).decode()):
        assert secret not in everything


def test_another_person_can_rescore_from_the_warc_and_the_answers_beside_it(run, lab):
    run.citeaudit("export", "warc", lab.root / "pages.warc.gz")
    assert "Warning" not in lab.citeaudit("import", "answers", "pages.answers.jsonl").stderr
    lab.configure(fetch={"max_pdf_pages": 2, "max_reading_seconds": 2})
    lab.citeaudit("import", "pages", "pages.warc.gz")
    assert "Imported 0 pages" in lab.citeaudit("import", "pages", "pages.warc.gz").stderr
    lab.run("dbt", "build", "--select", "+pairs", "+rates", "--resource-type", "model", "--resource-type", "seed")
    assert run.value("select cited_by from pairs where engine = 'blocks'") == "cited_block"
    for sql in (
        "select snapshot, engine, claim, url, page_class, reason, outcome from pairs order by all",
        "from rates where not regexp_matches(metric, '^(chance|sentence|reference|marker)_') order by all",
    ):
        assert lab.tuples(sql) == run.tuples(sql)
