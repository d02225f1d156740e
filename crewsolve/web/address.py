"""Where the server can be reached."""

import secrets
import socket
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr

from crewsolve.support.errors import BadInput

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8273
_NOWHERE = "192.0.2.1"  # Reserved for examples, so only the default route leads there.


@dataclass(frozen=True)
class Address:
    port: int
    lan: tuple[str, ...] = ()  # This machine's addresses on its networks, the likeliest first.
    secret: str = ""  # If set, every request needs it.

    @property
    def hosts(self) -> set[str]:
        """What the Host header may say. Browsers leave out port 80."""
        names = {LOOPBACK, "localhost", *self.lan}
        return {f"{name}:{self.port}" for name in names} | (names if self.port == 80 else set())

    def url(self, host: str = LOOPBACK) -> str:
        return f"http://{host}:{self.port}/" + (f"?key={self.secret}" if self.secret else "")


def listen(port: int | None, *, lan: bool) -> tuple[socket.socket, Address]:
    """A listening socket and its address. With no `port` it is the usual one, or any if that is taken."""
    others = _lan_addresses() if lan else ()
    try:
        listener = socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
        if lan:  # Windows and macOS would grant every interface even with the port taken on this one.
            with listener:
                free = listener.getsockname()[1]
            listener = socket.create_server(("", free))
    except OSError as error:
        if port is None:
            return listen(0, lan=lan)
        cause = f"Port {port} cannot be used: {(error.strerror or '').split(' (')[0]}."
        raise BadInput(cause, hint="Choose another with --port.") from None
    # Asyncio would set this itself only on sockets of its own making. Without it each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener, Address(listener.getsockname()[1], others, secrets.token_urlsafe(16) if lan else "")


def _lan_addresses() -> tuple[str, ...]:
    found = {IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4}
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    if not usable:
        raise BadInput("This machine is on no network.", hint="Join the phones' Wi-Fi, or leave out --lan.")
    # Without a default route: home routers hand out 192.168, and the bridges of containers mostly 172.
    usable.sort(key=lambda each: (not each.is_private, each.packed[0] != 192, each.packed[0] == 172, each))
    routed = _routed_address()
    return tuple(sorted(map(str, usable), key=lambda each: each != routed))


def _routed_address() -> str | None:
    """This machine's address on its default route."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as unused:
        unused.connect((_NOWHERE, 9))  # For datagrams this only picks a route. Nothing is sent.
        return str(unused.getsockname()[0])
    return None
