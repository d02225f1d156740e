"""The lines of a file of any length and any usual encoding, in constant memory."""

import codecs
import io
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO

from crewsolve.support.encoding import decode, encoding_of, is_wide

MAX_BYTES = 1_000_000
_CHUNK = 1 << 16


def read_lines(file: BinaryIO) -> Iterator[str]:
    """Lines without their ends. One that is too long for an attempt is cut, but stays too long."""
    # read1 returns what a pipe has, so a line is answered before the next is written.
    chunks = iter(partial(getattr(file, "read1", file.read), _CHUNK), b"")
    head = b""
    while len(head) < (_CHUNK if is_wide(head) else 4) and (chunk := next(chunks, b"")):
        head += chunk
    wide = encoding_of(head[:_CHUNK]) if is_wide(head) else None
    # Latin-1 passes bytes through. Each line is then decoded on its own, as the first accent may come late.
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(wide or "latin-1")("replace"), True)
    for line in _split(decoder.decode(chunk, not chunk) for chunk in chain([head], chunks, [b""])):
        yield (line if wide or line.isascii() else decode(line.encode("latin-1"))).lstrip("\ufeff")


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


def size_of(text: str) -> int:
    """Its length in bytes, as UTF-8."""
    return len(text) if text.isascii() else len(text.encode(errors="replace"))
