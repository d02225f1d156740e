"""The lines of a file of any length and any usual encoding, in constant memory."""

import codecs
import io
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO

MAX_BYTES = 1_000_000
_CHUNK = 1 << 16


def read_lines(file: BinaryIO) -> Iterator[str]:
    """Lines without their ends. One that is too long for an attempt is cut, but stays too long."""
    # read1 returns what a pipe has, so a line is answered before the next is written.
    chunks = iter(partial(getattr(file, "read1", file.read), _CHUNK), b"")
    head = b""
    while len(head) < 4 and (chunk := next(chunks, b"")):
        head += chunk
    wide = _wide_encoding(head)
    # Latin-1 passes bytes through, so that each line can be tried as UTF-8 on its own.
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(wide or "latin-1")("replace"), True)
    for line in _split(decoder.decode(chunk, not chunk) for chunk in chain([head], chunks, [b""])):
        yield (line if wide or line.isascii() else _narrow_text(line)).lstrip("\ufeff")


def _split(pieces: Iterator[str]) -> Iterator[str]:
    pending, skipping = "", False
    for piece in pieces:
        *lines, pending = (pending + piece).split("\n")
        yield from lines[skipping:]
        skipping = skipping and not lines
        if not skipping and len(pending) > MAX_BYTES:
            yield pending  # At once: the line may never end.
            skipping = True
        if skipping:
            pending = ""
    if pending:
        yield pending


def _wide_encoding(head: bytes) -> str | None:
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if 0 in head[:4]:
        return "utf-16-be" if head.index(0) % 2 == 0 else "utf-16-le"
    return None


def _narrow_text(line: str) -> str:
    data = line.encode("latin-1")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def size_of(text: str) -> int:
    """Its length in bytes, as UTF-8."""
    return len(text) if text.isascii() else len(text.encode(errors="replace"))
