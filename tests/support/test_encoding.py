import io

import pytest

from crewsolve.formats.stream import read_lines
from crewsolve.support.encoding import decode

# By its looks alone, each from the third on passes for another encoding.
NAMES = ["Ann", "李明 🙂", "Jürgen", "Zoë", "ÀÉÎ", "“x”", "ñNé", "×", "Jб", "Ω"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_names_read_back_from_short_files(encoding):
    for name in NAMES:
        text = f'# {name}\nname = "{name}"\ntasks = 3\n'.encode(encoding, errors="replace").decode(encoding)
        assert decode(text.encode(encoding)) == text
        assert list(read_lines(io.BytesIO(text.encode(encoding)))) == text.splitlines()


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_first_accent_may_come_late(encoding):
    lines = ["hands: P1 P2"] * 20_000 + ["Jürgen"]
    assert list(read_lines(io.BytesIO("\r\n".join(lines).encode(encoding)))) == lines


def test_bytes_that_fit_no_encoding_cost_only_their_own_character():
    assert decode(b"J\x81rgen: P1 gr\xfcn") == "J\ufffdrgen: P1 grün"
