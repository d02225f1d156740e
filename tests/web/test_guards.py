"""Each guard of the server. All traffic goes to the loopback address."""

import asyncio
import http.client
import json
import mimetypes
import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import segno
import uvicorn
from starlette.responses import FileResponse

import crewsolve
from crewsolve.formats.json.form import attempt_to_json
from crewsolve.support.deadline import Deadline
from crewsolve.support.errors import BadInput
from crewsolve.web.address import Address, listen
from crewsolve.web.app import make_app
from crewsolve.web.routes import respond
from crewsolve.web.work import Busy, Lane
from tests.commands.support import run
from tests.optional import need
from tests.web.served import EXAMPLES


def client(server, **options):
    need("httpx")
    import httpx

    return httpx.Client(base_url=server.url, trust_env=False, timeout=60, **options)


def awaited(coroutine):
    """In another thread, since Playwright may have an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def interfaces(monkeypatch, *addresses, routed=None):
    """Made-up networks, so that no test asks this machine for its own."""
    monkeypatch.setattr("crewsolve.web.address._routed_address", lambda: routed)
    ips = [SimpleNamespace(ip=address, is_IPv4=True) for address in addresses]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=ips)])


def test_it_listens_on_the_loopback_address_alone():
    listener, address = listen(0, lan=False)
    with listener:
        assert (listener.getsockname()[0], address.secret, address.lan) == ("127.0.0.1", "", ())


def test_a_port_that_is_taken_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", tmp_path, "--port", taken.getsockname()[1], "--no-browser")
    assert (result.exit_code, "cannot be used" in result.stderr) == (2, True)


def test_the_lan_address_is_read_from_the_interfaces(monkeypatch):
    interfaces(monkeypatch, "127.0.0.1", "172.17.0.1", "169.254.3.3", "192.168.1.20")
    listener, address = listen(0, lan=True)
    listener.close()
    assert address.lan == ("192.168.1.20", "172.17.0.1")
    assert f"192.168.1.20:{address.port}" in address.hosts
    interfaces(monkeypatch, "127.0.0.1")
    with pytest.raises(BadInput, match="on no network"):
        listen(0, lan=True)


def test_with_lan_every_request_needs_the_secret(tmp_path, monkeypatch):
    interfaces(monkeypatch, "192.168.1.20")
    servers = []
    monkeypatch.setattr("uvicorn.Server.run", lambda server, sockets: servers.append(server))
    printed = run("serve", tmp_path, "--lan", "--port", 0, "--no-browser").stdout
    url, key = re.search(r"open (http://192\.168\.1\.20:\d+)/\?key=(\S{20,})", printed).groups()
    assert printed.count("█") > 100

    async def visits():
        import httpx

        # The app is called in this process: nothing is sent to that address.
        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(servers[0].config.app), base_url=url
        ) as phone:
            paths = ["/", "/app.js", "/?key=wrong", "/?key=ü"]
            refused = [await phone.get(path) for path in paths] + [await phone.post("/api/logbook", json={})]
            welcome = await phone.get(f"/?key={key}")
            return (
                refused,
                welcome,
                await phone.get("/app.js"),
                await phone.post("/api/invitation", json={"screen": "#/enter/a.crew"}),
            )

    need("httpx")
    refused, welcome, script, invitation = awaited(visits())
    assert {each.status_code for each in refused} == {403}
    assert (welcome.headers["location"], "HttpOnly" in welcome.headers["set-cookie"]) == ("/", True)
    code = segno.make(f"{url}/?key={key}#/enter/a.crew", micro=False)
    assert (script.status_code, invitation.json()[0]["rows"]) == (200, list(map(list, code.matrix)))


def test_other_hosts_and_origins_are_refused(server):
    with client(server) as web:
        assert web.get("/", headers={"Host": f"localhost:{server.port}"}).status_code == 200
        for host in f"example.test:{server.port}", "127.0.0.1:1", "127.0.0.1":
            assert web.get("/", headers={"Host": host}).status_code == 400
        for origin, status in (server.url[:-1], 200), ("http://example.test", 403), ("null", 403):
            assert web.post("/api/logbook", json={}, headers={"Origin": origin}).status_code == status
        assert (
            web.post("/api/logbook", content="{}", headers={"Content-Type": "text/plain"}).status_code == 415
        )
        assert "default-src 'self'" in web.get("/").headers["Content-Security-Policy"]


def test_no_file_outside_the_folder_is_reached(server):
    outside = server.folder.parent
    (outside / "secret.crew").write_text((EXAMPLES / "lost.crew").read_text())
    (outside / "rule.toml").write_text((EXAMPLES / "house-rule.toml").read_text())
    (server.folder / "link.crew").symlink_to(outside / "secret.crew")
    (server.folder / "link.toml").symlink_to(outside / "rule.toml")
    for name in "../secret.crew", str(outside / "secret.crew"), "practice/../../secret.crew", "link.crew":
        for call in "entry", "review", "discard":
            assert server.ask(call, name=name).status_code == 422
    text = (EXAMPLES / "house-rule.crew").read_text()
    for path in "../rule.toml", str(outside / "rule.toml"), "link.toml", "../missing.toml":
        typed = text.replace("house-rule.toml", path)
        answers = [
            server.ask("text/save", text=typed),
            server.ask("review", name=server.add("typed.crew", typed)),
            server.ask("create", form={"mission": path, "hands": [[]] * 4}),
            server.ask("marks", attempt={"mission": path, "hands": []}, plays=[]),
        ]
        assert all("outside the folder" in answer.json()["error"] for answer in answers)
    assert all(type(each["value"]) is int for each in server.ask("missions").json())
    with client(server) as web:
        assert web.get("/%2e%2e/app.py").status_code == 404
    server.add("house-rule.toml")
    assert server.ask("review", name=server.add("house-rule.crew")).status_code == 200


def test_requests_that_are_too_large_or_misshapen_get_a_message(server):
    headers = {"Content-Type": "application/json"}
    with client(server, headers=headers) as web:
        assert web.post("/api/text/save", content=iter([b" " * 600_000] * 2)).status_code == 413
        for body in "", "[]", "{}", '{"text": 3}', "[" * 9000, b"\xff":
            assert web.post("/api/text/save", content=body).status_code == 422


def test_a_slow_job_blocks_nobody_stops_when_its_asker_leaves_and_cannot_pile_up():
    lane, started = Lane(width=2, seconds=600), threading.Semaphore(0)

    def slow(deadline):
        started.release()
        while not deadline.passed:
            threading.Event().wait(0.005)
        return "stopped"

    async def scene():
        left, never = asyncio.Event(), asyncio.Event()
        jobs = [asyncio.ensure_future(lane.run(slow, left.wait))]
        assert await lane.run(lambda deadline: "quick", never.wait) == "quick"
        jobs.append(asyncio.ensure_future(lane.run(slow, left.wait)))
        for _ in jobs:
            await asyncio.to_thread(started.acquire)
        with pytest.raises(Busy):
            await lane.run(slow, never.wait)
        left.set()
        return await asyncio.gather(*jobs), await lane.run(lambda deadline: "again", never.wait)

    assert awaited(scene()) == (["stopped", "stopped"], "again")


def test_a_browser_that_hangs_up_stops_its_solve(tmp_path, monkeypatch):
    started, stopped = threading.Event(), threading.Event()

    def endless(position, deadline):
        started.set()
        while not deadline.passed:
            stopped.wait(0.005)
        stopped.set()
        return {}

    monkeypatch.setattr("crewsolve.web.board.card_marks", endless)
    monkeypatch.setattr("crewsolve.web.app.SECONDS", 600)
    listener, address = listen(0, lan=False)
    server = uvicorn.Server(uvicorn.Config(make_app(tmp_path, address), ws="none", log_level="error"))
    serving = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    serving.start()
    body = {"attempt": attempt_to_json(crewsolve.load(EXAMPLES / "lost.crew")), "plays": []}
    asker = http.client.HTTPConnection("127.0.0.1", address.port)
    asker.request("POST", "/api/marks", json.dumps(body), {"Content-Type": "application/json"})
    assert started.wait(60)
    with client(SimpleNamespace(url=address.url())) as other:
        assert other.post("/api/logbook", json={}).status_code == 200
    assert not stopped.is_set()
    asker.close()
    assert stopped.wait(60)
    server.should_exit = True
    serving.join()


def test_the_default_routes_address_comes_first_and_the_others_are_offered(monkeypatch, app):
    interfaces(monkeypatch, "192.168.56.1", "172.17.0.1", "10.1.2.3", routed="10.1.2.3")
    listener, address = listen(0, lan=True)
    listener.close()
    assert address.lan == ("10.1.2.3", "192.168.56.1", "172.17.0.1")
    urls = {host: address.url(host) for host in address.lan}
    _, codes = respond("invitation", '{"screen": "#/"}', app.folder, Deadline(), urls)
    assert tuple(code["host"] for code in json.loads(codes)) == address.lan


def test_with_lan_a_port_that_is_taken_on_the_loopback_address_is_noticed(monkeypatch):
    interfaces(monkeypatch, "192.168.1.20")
    create = socket.create_server
    # As on Windows and macOS, which grant every interface whoever has one of them.
    monkeypatch.setattr(socket, "create_server", lambda at: create(at if at[0] else ("127.0.0.1", 0)))
    with create(("127.0.0.1", 0)) as taken, pytest.raises(BadInput, match="cannot be used"):
        listen(taken.getsockname()[1], lan=True)


def test_scripts_are_served_as_scripts_whatever_the_system_says(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    make_app(tmp_path, Address(80))
    assert FileResponse("app.js").media_type == "text/javascript"
