"""Check that the package in the current folder serves every file of the app, and reviews deal.crew."""

import subprocess
import sys
from pathlib import Path

import httpx

command = [sys.executable, "-m", "crewsolve", "serve", "--port", "0", "--no-browser"]
checkout = Path(__file__).parents[1] / "crewsolve"
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        url = next(word for word in server.stdout.readline().split() if word.startswith("http://127.0.0.1"))
        with httpx.Client(base_url=url, trust_env=False, timeout=60) as web:
            for static in checkout / "web/static", checkout / "report/page/static":
                for path in static.glob("**/*.*"):
                    assert web.get(path.relative_to(static).as_posix()).content == path.read_bytes(), path
            assert web.post("api/missions", json={}).json()[0]["difficulty"]
            print(web.post("api/review", json={"name": "deal.crew", "whole": True}).json()["page"]["title"])
    finally:
        server.terminate()
