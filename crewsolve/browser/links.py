"""An attempt packed into a link. It goes after the #, so no host ever sees it."""

import base64
import hashlib
import zlib
from typing import TypedDict

from crewsolve.formats.stream import MAX_BYTES
from crewsolve.formats.text.writer import record_to_text, view_to_text
from crewsolve.support.errors import BadInput
from crewsolve.web.call import Call, NameData
from crewsolve.web.folder import SHARED, decoded
from crewsolve.web.stored import Stored


class PackedData(TypedDict):
    packed: str


def make(call: Call) -> PackedData:
    """The clean form spells out a mission of one's own, and leaves out the table's private remarks."""
    entry = call.folder.entry(call.name)
    text = view_to_text(entry.view, entry.told) if entry.view else record_to_text(entry.read())
    return {"packed": base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")}


def unpack(call: Call) -> NameData:
    """Keep the attempt apart from the campaign. The same link always gives the same file."""
    unpacking = zlib.decompressobj()
    try:
        data = unpacking.decompress(base64.urlsafe_b64decode(f"{call.field('packed').text()}=="), MAX_BYTES)
    except (ValueError, zlib.error):
        data = b""
    if not unpacking.eof:  # The checksum comes last.
        raise BadInput("This link is damaged or cut short.", hint="Ask for it again.")
    if error := Stored(text := decoded(data), call.folder.path).entry(0).error:
        raise error
    name = f"{SHARED}{hashlib.sha256(data).hexdigest()[:10]}.crew"
    if call.folder.store.stamp(name) is None:
        call.folder.write(name, text)
    return {"name": name}
