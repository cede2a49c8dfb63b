"""How this machine reaches the web: the proxy that its environment names, and the certificates that it trusts."""

import os
import ssl
import sys
import urllib.request
from functools import cache

import httpx
import truststore

from citeaudit.core import secrets
from citeaudit.core.errors import UserError


@cache
def tls_context() -> ssl.SSLContext:
    """Shared, because loading the certificates costs more than a request."""
    is_chosen = os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR")
    if not is_chosen and sys.platform in ("darwin", "win32"):
        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        context = httpx.create_ssl_context()
    except OSError:
        raise UserError("SSL_CERT_FILE is not a readable file of PEM certificates. Correct it, or unset it.") from None
    if not is_chosen:
        # Here the system's store is OpenSSL's, which truststore would load again for every connection.
        context.load_default_certs()
    return context


def transport(proxy: str | None, limits: httpx.Limits) -> httpx.AsyncHTTPTransport:
    via = httpx.Proxy(proxy) if proxy else None
    if via and via.url.scheme == "https":
        via.ssl_context = tls_context()
    return httpx.AsyncHTTPTransport(verify=tls_context(), proxy=via, limits=limits)


class CompanyProxy:
    """HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and NO_PROXY. Making one raises if they name a proxy that cannot be used."""

    def __init__(self) -> None:
        self._named = urllib.request.getproxies()
        is_off = "*" in map(str.strip, self._named.get("no", "").split(","))
        self._by_scheme = {} if is_off else {scheme: self._checked(scheme) for scheme in ("https", "http")}

    def for_url(self, url: httpx.URL) -> str | None:
        proxy = self._by_scheme.get(url.scheme)
        host = f"{url.raw_host.decode('ascii')}:{url.port or (443 if url.scheme == 'https' else 80)}"
        if proxy and not urllib.request.proxy_bypass_environment(host, self._named):  # type: ignore[attr-defined]
            return proxy
        return None

    def _checked(self, scheme: str) -> str | None:
        key = scheme if scheme in self._named else "all"
        if not (value := self._named.get(key, "").strip()):
            return None
        name, proxy = f"{key.upper()}_PROXY", value if "://" in value else f"http://{value}"
        try:
            url = httpx.URL(proxy)
            if not url.host or "@" in url.path + url.fragment + url.query.decode() or (url.port or 0) > 65535:
                raise ValueError
            secrets.remember_proxy(proxy)
            transport(proxy, httpx.Limits())
        except ImportError:
            raise UserError(f"{name} is a SOCKS proxy. Run `pip install socksio`, or name an HTTP proxy.") from None
        except (ValueError, httpx.InvalidURL):
            raise UserError(
                f"{name} must look like http://user:password@host:port, with symbols percent-encoded."
            ) from None
        return proxy


class ServiceTransport(httpx.AsyncBaseTransport):
    """For providers and the archive. The user chose their addresses, so no guard stands before them."""

    def __init__(self, proxy: str | None = None) -> None:
        self._proxy, self._company = proxy, CompanyProxy()
        self._pools = {proxy: self._pool(proxy)}

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        proxy = self._proxy or self._company.for_url(request.url)
        if proxy not in self._pools:
            self._pools[proxy] = self._pool(proxy)
        return await self._pools[proxy].handle_async_request(request)

    async def aclose(self) -> None:
        for pool in self._pools.values():
            await pool.aclose()

    @staticmethod
    def _pool(proxy: str | None) -> httpx.AsyncHTTPTransport:
        return transport(proxy, httpx.Limits(max_connections=None))
