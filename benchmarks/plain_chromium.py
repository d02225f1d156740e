"""One tab of Chromium that nothing watches.

Playwright has the page report each request and keep each answer, which costs it time and about 40 MB, and
its profiles have no cache on the disk. This only sends DevTools commands, through a pipe.
"""

import json
import subprocess
from itertools import count
from pathlib import Path

import psutil

from tests.browser import PHONE, chromium_path

_ON_ITS_PIPES = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh"]
_FLAGS = [
    "--headless",
    "--no-sandbox",
    "--disable-gpu",  # Emulating one is slow.
    "--remote-debugging-pipe",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_UNTIL = """async (selector) => {
  for (const end = Date.now() + 120_000; !document.querySelector(selector); ) {
    if (Date.now() > end) throw new Error(`No ${selector} in: ${document.body.innerText}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}"""


class Tab:
    def __init__(self, profile):
        command = [*_ON_ITS_PIPES, chromium_path(), *_FLAGS, f"--user-data-dir={profile}", "about:blank"]
        self._browser = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._ids, self._session = count(), {}
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", flatten=True, **target)
        width, height = PHONE
        self.send(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=False,
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._browser.communicate()  # It closes with its pipe.

    def _messages(self):
        while text := b"".join(iter(lambda: self._browser.stdout.read(1) or b"\0", b"\0")):
            yield json.loads(text)

    def send(self, method, **params):
        asked = {"id": next(self._ids), "method": method, "params": params} | self._session
        self._browser.stdin.write(json.dumps(asked).encode() + b"\0")
        self._browser.stdin.flush()
        answer = next(each for each in self._messages() if each.get("id") == asked["id"])
        assert "error" not in answer, answer
        assert "exceptionDetails" not in answer["result"], answer
        return answer["result"]

    def open(self, url):
        self.send("Page.navigate", url=url)

    def run(self, function, argument=None):
        call = f"({function})({json.dumps(argument)})"
        answer = self.send("Runtime.evaluate", expression=call, awaitPromise=True, returnByValue=True)
        return answer["result"].get("value")

    def wait_for(self, selector):
        self.run(_UNTIL, selector)

    def memory(self):
        """In MB, of the page's process with its workers: resident at its peak, and mapped files in that.

        Chromium resets the peak now and then, so this has to be asked often.
        """
        children = psutil.Process(self._browser.pid).children(recursive=True)
        pages = [each for each in children if "--type=renderer" in " ".join(each.cmdline())]
        return max(
            [int(status.split(field)[1].split()[0]) * 1024 / 1e6 for field in ("VmHWM:", "RssFile:")]
            for status in (Path(f"/proc/{each.pid}/status").read_text() for each in pages)
        )
