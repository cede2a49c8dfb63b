"""Connects only to public addresses. The address that is checked is the one connected to, so DNS cannot switch it."""

import asyncio
import ipaddress
import socket
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx

from citeaudit.ingest import network
from citeaudit.ingest.web.attempt import FetchError

Resolver = Callable[[str], Awaitable[list[str]]]

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
# Azure's metadata service has an address that is otherwise public.
_METADATA = {ipaddress.ip_address("168.63.129.16")}
_MAX_ADDRESSES = 3
_SECONDS_PER_ADDRESS = 4
# Behind a proxy, the local resolver may never answer for outside names.
_SECONDS_TO_CHECK = 3
_LOCAL_ENDINGS = (".localhost", ".localdomain", ".local", ".internal", ".intranet", ".lan", ".corp", ".home", ".arpa")
# asyncio's own pool is so small that a few slow look-ups would time the others out.
_lookups = ThreadPoolExecutor(max_workers=256, thread_name_prefix="dns")


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(ip, ipaddress.IPv6Address):
        embedded = ip.ipv4_mapped or ip.sixtofour or (ipaddress.IPv4Address(int(ip) % 2**32) if ip in _NAT64 else None)
        if embedded:
            return is_public(str(embedded))
        if ip.is_site_local or ip.teredo:
            return False
    return ip.is_global and not (ip.is_multicast or ip.is_reserved or ip in _METADATA)


async def resolve(host: str) -> list[str]:
    """IPv4 first, since a machine without IPv6 would otherwise wait on each such address."""
    try:
        return [str(ipaddress.ip_address(host))]
    except ValueError:
        pass
    if host.rstrip(".").endswith(".invalid"):
        # RFC 6761: such a name never exists, and needs no query.
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
    lookup = partial(socket.getaddrinfo, host, None, type=socket.SOCK_STREAM)
    found = await asyncio.get_running_loop().run_in_executor(_lookups, lookup)
    return sorted(dict.fromkeys(str(entry[4][0]) for entry in found), key=lambda address: ":" in address)


class GuardedTransport(httpx.AsyncBaseTransport):
    """Each request has a connection of its own: httpx's pool grows slow with its size, and hosts rarely repeat."""

    def __init__(self, *, allow_private: bool, proxy: str | None = None, resolver: Resolver = resolve) -> None:
        self.allow_private = allow_private
        self.proxy = proxy
        self.resolver = resolver
        self._company = network.CompanyProxy()
        # A fault in the certificates is ours, so it is raised here and not during a page's request.
        network.tls_context()

    def proxy_for(self, url: httpx.URL) -> str | None:
        return self.proxy or self._company.for_url(url)

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        host = request.url.raw_host.decode("ascii")
        if proxy := self.proxy_for(request.url):
            await self._check_for_proxy(host)
            return await self._single_use(proxy).handle_async_request(request)
        addresses = self._allowed(host, await self.resolver(host))[:_MAX_ADDRESSES]
        failures = []
        for address in addresses:
            try:
                return await self._send(
                    request, host, address, None if address == addresses[-1] else _SECONDS_PER_ADDRESS
                )
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                failures.append(error)
        # The first failure says more than "no route" from an IPv6 address.
        raise failures[0]

    def _allowed(self, host: str, addresses: list[str]) -> list[str]:
        allowed = [address for address in addresses if self.allow_private or is_public(address)]
        if not allowed:
            raise FetchError("private_address", f"{host} is not a public address")
        return allowed

    async def _check_for_proxy(self, host: str) -> None:
        """The proxy does its own look-up, so here every address of the host must be allowed."""
        try:
            addresses = await asyncio.wait_for(self.resolver(host), _SECONDS_TO_CHECK)
        except (socket.gaierror, TimeoutError):
            if _looks_local(host) and not self.allow_private:
                raise FetchError("private_address", f"{host} is not a public name") from None
            return
        for address in addresses:
            self._allowed(host, [address])

    async def _send(self, request: httpx.Request, host: str, address: str, seconds: float | None) -> httpx.Response:
        extensions = {**request.extensions, "sni_hostname": host, "timeout": {"connect": seconds}}
        pinned = httpx.Request(
            "GET", request.url.copy_with(host=address), headers=request.headers, extensions=extensions
        )
        return await self._single_use().handle_async_request(pinned)

    def _single_use(self, proxy: str | None = None) -> httpx.AsyncHTTPTransport:
        return network.transport(proxy, httpx.Limits(max_keepalive_connections=0))


def _looks_local(host: str) -> bool:
    """A name that ends in a number is an address in a spelling that the proxy might accept."""
    name = host.rstrip(".")
    return "." not in name or name.endswith(_LOCAL_ENDINGS) or not name.rpartition(".")[2][:1].isalpha()
