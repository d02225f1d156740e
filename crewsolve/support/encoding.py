"""Text from files, however an editor saved them."""

import codecs
import math

_NARROW = ["utf_8", "cp1252"]
_WIDE = ["utf_16", "utf_16_be", "utf_16_le", "utf_32", "utf_32_be", "utf_32_le"]


def is_wide(data: bytes) -> bool:
    """Whether characters take two bytes or four, so that lines cannot be cut before they are decoded."""
    return 0 in data[:4] or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def encoding_of(data: bytes) -> str:
    """UTF-8, -16 or -32, with or without a byte order mark, or Windows-1252."""
    from charset_normalizer import from_bytes

    # Lists of cards are no language, so nothing is refused for looking odd. And a short line would often
    # pass for Chinese in UTF-16, if that were on offer.
    candidates = _WIDE if is_wide(data) else _NARROW
    matches = from_bytes(data, cp_isolation=candidates, threshold=math.inf, preemptive_behaviour=False)
    # Valid UTF-8 is UTF-8, even where its bytes look more like words in Windows-1252.
    return min((match.encoding for match in matches), key=lambda name: name != "utf_8", default="cp1252")


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data), errors="replace").removeprefix("\ufeff")
