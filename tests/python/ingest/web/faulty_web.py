"""Loopback sites with the faults of the open web, and a proxy to them."""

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

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from tests.harness.lab import article
from tests.harness.servers import Response

LOGIN = "planted-user:planted-password"
FIGURE = "The company raised $40 million"

PAGE = article(FIGURE)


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


def unchained_tls(authority, file):
    """A leaf without the intermediate that signed it: browsers fetch that, and clients refuse."""
    leaf = authority.create_child_ca().issue_cert("localhost")
    file.write_bytes(leaf.private_key_pem.bytes() + leaf.cert_chain_pems[0].bytes())
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(file)
    return context
