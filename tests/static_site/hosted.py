"""A plain static host on the loopback address, and a phone's view of the site that it serves."""

import gzip
import shutil
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread

from tests.browser import PHONE, new_tab
from tests.web.served import EXAMPLES

SUB_PATH = "/some/sub-path/"
_DATABASE = "await import(new URL('browser/database.js', files))"
SAVE = f"""async ([files, texts]) => ({_DATABASE})
  .save(Object.entries(texts).map(([name, text]) => [name, new TextEncoder().encode(text)]))"""


@cache
def _compressed(data):
    return gzip.compress(data, 6)


class _Handler(SimpleHTTPRequestHandler):
    """With compression and validators, as most hosts have, and no other header."""

    def __init__(self, host, *arguments):
        self.host = host
        super().__init__(*arguments)

    def do_GET(self):
        name = self.path.partition("?")[0].removeprefix(SUB_PATH) or "index.html"
        if name.startswith("/") or not (file := self.host.site / name).is_file():
            return self.send_error(404)
        if file.name == self.host.held_back:
            self.host.release.wait()
        if file.name in self.host.hitches:
            self.host.hitches.remove(file.name)
            return self.host.release.wait() if self.host.stalls else self.send_error(503)
        data = _compressed(file.read_bytes())
        is_known = self.headers.get("If-None-Match") == (tag := f'"{hash(data)}"')
        self.send_response(304 if is_known else 200)
        kind = {".mjs": "text/javascript", ".wasm": "application/wasm"}.get(file.suffix) or self.guess_type(
            name
        )
        for header in ("Content-Type", kind), ("Content-Encoding", "gzip"), ("ETag", tag):
            self.send_header(*header)
        self.end_headers()
        self.host.sent += 0 if is_known else len(data)
        return is_known or self.wfile.write(data)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 256  # A browser asks for all files at once, and the default drops all but five.


class Host:
    def __init__(self, site):
        self.site, self.sent = Path(site), 0
        self.held_back, self.release = None, Event()  # The name of a file that is sent only after that.
        self.hitches, self.stalls = [], False  # Each of these names is refused once, or left unanswered.
        self._server = _Server(("127.0.0.1", 0), partial(_Handler, self))
        self._server.handle_error = lambda *_: None  # A closed tab breaks its downloads off.
        self.url = f"http://127.0.0.1:{self._server.server_port}{SUB_PATH}"
        Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()

    def stop(self):
        self.release.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def files(self):
        (version,) = self.site.glob("v-*")
        return f"{self.url}{version.name}/"


class Device:
    """Has what the app's tests use of a `Server`, but the folder is in the browser."""

    def __init__(self, browser, host, scratch):
        self.browser, self.host, self.url = browser, host, host.url
        self.tabs, self.problems = [], []
        self._scratch, self._to_add = scratch, {}

    def open(self, address="", size=PHONE, **options):
        """In a browser that has never seen the site."""
        self.tabs.append(tab := new_tab(self.browser, size, self.problems, (self.url, "blob:"), **options))
        tab.set_default_timeout(120_000)
        if self._to_add:
            tab.goto(f"{self.host.files}python/licences.txt")
            self._save()
        tab.goto(f"{self.url}#/{address}")
        return tab

    def add(self, name, text=None):
        self._to_add[name] = text or (EXAMPLES / name).read_text()
        if self.tabs:
            self._save()
        return name

    def _save(self):
        self.tabs[-1].evaluate(SAVE, [self.host.files, self._to_add])
        self._to_add = {}

    def texts(self):
        """The files that the last tab's browser has saved, or else those that the first will start with."""
        if not self.tabs:
            return self._to_add
        files = (
            f"(await ({_DATABASE}).savedAfter(0)).records.filter((each) => each.data && each.name[0] != '.')"
        )
        script = f"async (files) => {files}.map((each) => [each.name, new TextDecoder().decode(each.data)])"
        return dict(self.tabs[-1].evaluate(script, self.host.files))

    @property
    def folder(self):
        """A copy on the disk."""
        shutil.rmtree(self._scratch, ignore_errors=True)
        for name, text in self.texts().items():
            (self._scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (self._scratch / name).write_text(text, encoding="utf-8")
        return self._scratch

    def only_file(self, within=""):
        (path,) = (self.folder / within).glob("*.crew")
        return path

    def close(self):
        for tab in self.tabs:
            tab.context.close()


def until(tab, state):
    """`engines` have started, or the app is stored for `offline` use."""
    tab.wait_for_selector(f"html[data-{state}=ready]")
