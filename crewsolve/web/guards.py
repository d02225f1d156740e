"""Who may ask: the checks that every request passes first."""

from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from crewsolve.web.address import Address

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_NO_SECRET = (
    "Scan the code that 'crewsolve serve --lan' printed: its secret is new at each start. "
    "Any taps that are not saved yet wait on this phone until then."
)


class Guards:
    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app, self._address = app, address
        self._cookie = f"crewsolve-{address.port}"  # Browsers do not keep cookies apart by port.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        answer = self._early_answer(Request(scope)) or self._app
        await answer(scope, receive, send_with_headers)

    def _early_answer(self, request: Request) -> Response | None:
        host = request.headers.get("host", "")
        # A site that points its own name at this machine still sends that name.
        if host.lower() not in self._address.hosts:
            return PlainTextResponse("This is not the address that 'crewsolve serve' printed.", 400)
        if request.headers.get("origin") not in (None, f"http://{host}"):
            return PlainTextResponse("Other sites may not use this server.", 403)
        if not self._address.secret:
            return None
        if self._is_secret(request.query_params.get("key", "")):
            welcome = RedirectResponse("/", 303)
            welcome.set_cookie(self._cookie, self._address.secret, httponly=True, samesite="lax")
            return welcome
        known = self._is_secret(request.cookies.get(self._cookie, ""))
        return None if known else PlainTextResponse(_NO_SECRET, 403)

    def _is_secret(self, text: str) -> bool:
        return compare_digest(text.encode(), self._address.secret.encode())
