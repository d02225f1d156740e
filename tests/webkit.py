"""Safari's engine, through WebKitGTK's WebDriver on a virtual screen."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

from tests.optional import need, unavailable

PATIENCE = 120  # Seconds.


class WebKit:
    def __init__(self, client):
        self._client = client
        options = {"webkitgtk:browserOptions": {"args": ["--automation"]}}
        session = client.post("/session", json={"capabilities": {"alwaysMatch": options}}).json()["value"]
        self._session = f"/session/{session['sessionId']}"
        self.call("timeouts", implicit=PATIENCE * 1000)

    def call(self, command, **body):
        answer = self._client.post(f"{self._session}/{command}", json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def run(self, expression):
        return self.call("execute/sync", script=f"return {expression}", args=[])

    def find(self, selector):
        """Waits for it. A selector that starts with // is an XPath."""
        using = "xpath" if selector.startswith("//") else "css selector"
        (element,) = self.call("element", using=using, value=selector).values()
        return element

    def click(self, selector):
        self.call(f"element/{self.find(selector)}/click")

    def press(self, words):
        self.click(f'//*[self::button or self::a][normalize-space() = "{words}"]')

    def type(self, keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.call("actions", actions=[{"type": "key", "id": "keyboard", "actions": strokes}])


@contextmanager
def webkit():
    need("httpx")
    import httpx

    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        unavailable("WebKitWebDriver and xvfb-run on PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    env = os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}  # Without a GPU that is very slow.
    with (
        subprocess.Popen(command, env=env, start_new_session=True, **quiet) as driver,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=2 * PATIENCE) as client,
    ):
        try:
            for _ in range(10 * PATIENCE):
                with suppress(httpx.ConnectError):
                    client.get("/status")
                    break
                time.sleep(0.1)
            yield WebKit(client)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)  # The screen, the driver and its browser.
