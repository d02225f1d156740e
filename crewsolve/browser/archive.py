"""The campaign as a zip of ordinary files, which unpacks to a folder that `crewsolve serve` opens."""

import base64
import io
import zlib
from collections.abc import Iterator
from itertools import count
from pathlib import PurePosixPath
from typing import TypedDict
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from crewsolve.browser.mirror import Mirror
from crewsolve.formats.stream import MAX_BYTES
from crewsolve.report.text import counted, plain
from crewsolve.support.errors import BadInput
from crewsolve.web.call import Call
from crewsolve.web.folder import SUBFOLDERS, parted
from crewsolve.web.store import Store

_MOST_FILES, _MOST_BYTES = 10_000, 30_000_000


class ZipData(TypedDict):
    zip: str  # In base 64.


class ImportedData(TypedDict):
    words: str


def export(call: Call) -> ZipData:
    mirror = call.folder.store
    assert isinstance(mirror, Mirror)
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in sorted(mirror.files.items()):
            archive.writestr(name, data)
    return {"zip": base64.b64encode(packed.getvalue()).decode()}


def take_in(call: Call) -> ImportedData:
    """Add the zip's attempts and missions, all or none. Nothing is overwritten."""
    try:
        with ZipFile(io.BytesIO(base64.b64decode(call.field("zip").text()))) as archive:
            files = list(_files(archive))
    except (BadZipFile, EOFError, zlib.error, NotImplementedError, RuntimeError, UnicodeError):
        raise BadInput(
            "This is no zip file that can be read.", hint="Choose one that was exported."
        ) from None
    if not files:
        raise BadInput("There is no .crew file in this zip.")
    names = [(name, _add(call.folder.store, name, data)) for name, data in files]
    added = [(name, given) for name, given in names if given]
    renamed = sum(name != given for name, given in added)
    words = [
        f"Added {counted(len(added), 'file')}.",
        f"Already here: {len(names) - len(added)}." * (len(added) < len(names)),
        f"Kept beside another of the same name: {renamed}." * bool(renamed),
    ]
    return {"words": " ".join(filter(None, words))}


def _files(archive: ZipFile) -> Iterator[tuple[str, bytes]]:
    members = {
        path: member
        for member in archive.infolist()
        if (path := PurePosixPath(member.filename.replace("\\", "/").lstrip("/"))).suffix.lower()
        in (".crew", ".toml")
        and not any(part.startswith((".", "__MACOSX")) for part in path.parts)
    }
    _check_sizes(list(members.values()))
    above = _shared_folders(list(members))
    for path, member in members.items():
        name, within = "/".join(path.parts[above:]), f"{path.parent.name}/"
        if path.suffix.lower() == ".crew":
            name, _ = parted(within * (within in SUBFOLDERS) + path.name)
        yield name, archive.read(member)


def _check_sizes(members: list[ZipInfo]) -> None:
    """Reading stops at the size that a member declares, so these limits hold."""
    if len(members) > _MOST_FILES or sum(member.file_size for member in members) > _MOST_BYTES:
        raise BadInput(f"This zip holds over {_MOST_FILES:,} files or {_MOST_BYTES // 10**6} MB.")
    for member in members:
        if member.file_size > MAX_BYTES:
            raise BadInput(f"{plain(member.filename)} is over 1 MB, and no attempt is.")


def _shared_folders(paths: list[PurePosixPath]) -> int:
    """How many folders lie around all the files, as when a folder was zipped and not its content."""
    levels = zip(*(path.parent.parts for path in paths), strict=False)
    return next((depth for depth, names in enumerate([*levels, ()]) if len({*names}) != 1), 0)


def _add(store: Store, name: str, data: bytes) -> str | None:
    """The name that the file gets, or None if it is here already."""
    stem, _, suffix = name.rpartition(".")
    taken = {each.casefold(): each for each in store.names(name[: name.rfind("/") + 1])}
    for tries in count(1):  # Names that differ only in case would be one file on many disks.
        free = f"{stem}{f'-{tries}' * (tries > 1)}.{suffix}"
        if not (other := taken.get(free.casefold())):
            break
        if store.read(other, MAX_BYTES) == data:
            return None
        if suffix.lower() == "toml":  # Under another name, its attempts would be judged by the wrong rules.
            raise BadInput(
                f"Another mission called {plain(name)} is here already.", hint="Nothing was added."
            )
    store.write(free, data)
    return free
