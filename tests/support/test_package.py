import shutil

import pytest

from crewsolve.support import package

FILES = {
    "crewsolve/cli.py": b"a\nb\n",
    "crewsolve/crew/weights.npz": b"\0\1",
    "data/missions/01.toml": b"c\n",
}


@pytest.fixture
def fingerprint(tmp_path, monkeypatch):
    def of(files):
        shutil.rmtree(tmp_path)
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content)
        return package.fingerprint.__wrapped__()

    monkeypatch.setattr(package, "_PACKAGE", tmp_path / "crewsolve")
    return of


@pytest.mark.parametrize("name", [*FILES, "crewsolve/new.py", "data/new.npz"])
def test_any_change_to_code_or_data_shows(fingerprint, name):
    assert fingerprint(FILES | {name: b"other"}) != fingerprint(FILES)


def test_the_way_of_installing_does_not(fingerprint):
    wheel = {name.replace("data/", "crewsolve/data/"): content for name, content in FILES.items()}
    windows = {name: content.replace(b"\n", b"\r\n") for name, content in FILES.items()}
    used = FILES | dict.fromkeys(
        ["crewsolve/__pycache__/cli.pyc", "data/.DS_Store", "crewsolve/cli.py~"], b""
    )
    assert fingerprint(wheel) == fingerprint(windows) == fingerprint(used) == fingerprint(FILES)
