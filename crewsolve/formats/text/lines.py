"""The lines of a typed file, less what only decorates them: comments, strike-outs, chat stamps."""

import datetime
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from crewsolve.formats.json.parsing import STRING
from crewsolve.formats.text.dates import NUMERIC_DATE, TIME, without_date

MAX_LENGTH = 5000  # Of a line, less its comment. The whole deck, spelled out, is a tenth of this.

_SEPARATORS = " \t,;\xa0"
# A # begins no comment in "Mission #8", nor where it is a token or a trick's number and no remark follows.
_NUMBER_SIGN = (
    r"(?:(?<=mission )|(?<=mission)|(?<=mission: )|(?<=level )|(?<=trick )|(?<=round )"
    r"|(?<=attempt )|(?<=crew )|(?<=sea )|(?<=nine )|(?<=task )|(?<=\())#(?=[0-9])"
    r"|(?:(?<=[^\W\d][1-9] )|(?<=[1-9][^\W\d] ))#(?=[1-5]\b)"
    r"|(?<=[^#\s] )#(?=[1-5] *(?:$|[,;:()|#→=–-]|[^\W\d]+ ?[0-9]|[0-9]|(?-i:[A-Z])))"
)
_BEFORE_COMMENT = re.compile(rf'(?:{STRING}|{_NUMBER_SIGN}|(?<=\| )#(?= \|)|[^#"]|"[^#]*+)*+', re.IGNORECASE)
_MARKDOWN_HEADING = re.compile(
    r"(?im)^ {0,3}#{1,6} *(?:the )?(?:hands|tasks|tricks|play|deal)\b[^:\n]{0,30}$"
)
_SECTION_LABEL = re.compile(r"(?im)^\s*(?:hands|tasks|tricks):")
_HASH_ITEM = re.compile(r"(?m)^\s*#([0-9]{1,2})(?=:?[ \t]+[^#\n]*[0-9])")
_HASH_TITLE = re.compile(r"(?i)\s*(?:#|n[or]\.? ?)(?=(?:[1-4]?[1-9]|[1-5]0) *(?:[,(\r\n]|[-–] ))")
_ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII"]
_ROMAN_ITEM = re.compile(rf"(?m)(?:^ *|(?<=[Tt]rick )|(?<=[Rr]ound ))({'|'.join(_ROMAN)})(?=[.):])")
_STAMP = rf"(?:{NUMERIC_DATE},? )?{TIME}(?:,? {NUMERIC_DATE})?"
_CHAT = re.compile(
    rf"(?:\[{_STAMP}\]|\({_STAMP}\)|{_STAMP}(?: [-–])?) +(?:<(.{{1,30}}?)>|([^:]{{1,30}}):)(?: |$)", re.I
)
_CHAT_HEADER = re.compile(
    rf"([^\W\d][\w .]{{0,29}}?)(?: [—–-] |, \[| \[|  +)(?:(?:today|yesterday) at )?{_STAMP}\]?:?",
    re.IGNORECASE,
)
# A terminal's colour codes, HTML and a forum's tags. Without its closing tag, [B] may be a player.
_MARKUP = re.compile(
    r"\x1b\[[0-9;]*m|</?(?:[biup]|br|[uo]l|li|pre|code|strong|em|h[1-6]) ?/?>"
    r"|\[/[biu]\]|\[[biu]\](?=.{0,200}\[/[biu]\])|\[/?(?:code|quote|spoiler)\]"
)
_STRUCK_OUT = re.compile(  # The group is what a strike-out cannot begin in.
    rf"({STRING}|(?<!\S)# .*|~{{3,}})| ?~~(?!~)(?:(?!~~|\n\n)[\s\S]){{1,2000}}~~"
    r"|(?<!\w)~[^\s~](?:[^~\n]{0,200}[^\s~])?~"
    r"|[<\[](s|del|strike)[>\]][\s\S]{1,2000}?[<\[]/\2[>\]]|(?:.[\u0335\u0336])+"
)
_QUOTED_HAND = re.compile(r"(?m)^> (?:[^1-9\n]*[1-9]){7}")  # As in a reply to a message.
_SPEAKER = re.compile(r"([^\W\d][^\s:]{1,29}): ")
_SPEAKS_OF_SELF = re.compile(rf"(?im)^{_SPEAKER.pattern}(?:and )?(?:i|my|mine)\b")
_BULLET = re.compile(r"^(?:[-*•–+] +(?:\[[ x]\] )?|> (?=[^\W\d]{2,}.*:)|\[[A-Z]{3,5}\] (?=\w))(?=.*[^\W_])")
_QUOTED_CARD = re.compile(r"""(["'])(\w+[ _]?[1-9]|[1-9] ?[^\W\d]+)\1(?=, ?["'0-9]| ?[\])])""")
_AS_IN_CODE = re.compile(r"\{ ?[^\W\d]+: ?(?:\[[1-9, ]*\]|\w+,)|= ?\{$|^\}$")  # {pink: [2, 6], blue: [9]}
_SEAT_AND_NAME = re.compile(
    r"^\[?(?i:seat) [0-9](?:[\],]| -)? (?=(?!(?i:hand|cards|tasks?):)[A-Z][^\W\d]+(?::| \(|$))"
)
_VALUE_LABEL = re.compile(r"(?i)(?:id|mission|variant|commander|result|date) ?:")
_DECORATION = re.compile(
    r"(?i)\*\*|__|(?<!\S)@(?=\w)|^[-=]{2,} | [-=]{2,}$| \(seat [0-9]\)(?=:)|"
    r"\b(?:pile|stack|column|stapel) ?#?[1-7] ?[:.)=–-]"
    r"|\b(?:top|(?:face.?)?up|visible) ?/ ?(?:bottom|(?:face.?)?down|hidden|under(?:neath)?)\b"
)
_BEFORE_A_HAND = re.compile(r"(?<=[^\W\d])(?:\.{4,} ?| ?> (?=(?:\w?[1-9]\w?,? ){6}))")  # For a colon.
_WIDE_GAP = re.compile(r"(?:(?<=[1-9])|(?<=[1-9]\w))  +(?=(?:[^\W\d][^\s\d]* )+[^\W\d]{2,}(?! ?[0-9]))")
_ENCIRCLED = {ord(sign): f"({index % 5 + 1})" for index, sign in enumerate("①②③④⑤❶❷❸❹❺¹²³⁴⁵")}
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0f\ufeff\u200b\u200e\u200f\x1a`"))
_PLAIN = {**_ENCIRCLED, **_INVISIBLE, ord("’"): "'", ord("\u20e3"): " token", ord("“"): "", ord("”"): ""}


class Line(NamedTuple):
    place: str
    text: str
    typed: str = ""  # As the user has it.
    comment: str = ""
    speaker: str = ""  # Who wrote it, in a chat.
    date: datetime.date | None = None
    number: int = 0  # In the file, from 1.
    indent: str = ""  # In a table, it holds the empty cells at the start.
    is_row: bool = False  # Of a log's table, whose remarks have a column of their own.
    is_by_seat: bool = False  # It is a table's row, with a column for each player.


def excerpt(text: str, length: int = 40) -> str:
    """A user's text, quoted and short enough for a message."""
    return repr(text if len(text) <= length else text[: length - 3] + "...")


def trimmed(text: str) -> str:
    return text.strip().strip(_SEPARATORS)


def plain(text: str) -> str:
    """The text with one form for each character. What is in double quotes stays exactly as it is."""
    if text.isascii() and "`" not in text and "\x1a" not in text:
        return text
    parts = re.split(f"({STRING})", text)
    parts[::2] = (unicodedata.normalize("NFKC", part.translate(_PLAIN)) for part in parts[::2])
    return "".join(parts)


def lines_of(text: str) -> list[Line]:
    """Each line that has text or a comment. A sentence that was wrapped is one line again."""
    lines: list[Line] = []
    for paragraph in _paragraphs(text):
        for line in _unwrapped(paragraph):
            takes_value = lines and _VALUE_LABEL.fullmatch(lines[-1].text) and line.text
            if takes_value and ":" not in line.text and line.text.lower() not in ("hands", "tasks", "tricks"):
                line = line._replace(text=f"{lines.pop().text} {line.text}")
            lines.append(line)
    return lines


def _paragraphs(text: str) -> Iterator[list[Line]]:
    whole = text.split("\n")
    text = _STRUCK_OUT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    if len(_QUOTED_HAND.findall(text[:20000])) >= 2:
        text = re.sub(r"(?m)^>(?: |$)", "", text)
    is_markdown = bool(_MARKDOWN_HEADING.search(text)) and not _SECTION_LABEL.search(text)
    if {"1", "2"} <= set(_HASH_ITEM.findall(text)):
        text = _HASH_ITEM.sub(lambda found: found[0].replace("#", "") + ")", text)
    if _HASH_TITLE.match(text) and not (_SECTION_LABEL.search(text) or re.search("(?i)mission|level", text)):
        text = _HASH_TITLE.sub("mission ", text, 1)
    if {"I", "II"} <= set(_ROMAN_ITEM.findall(text)):
        text = _ROMAN_ITEM.sub(lambda found: str(_ROMAN.index(found[1]) + 1), text)
    paragraph: list[Line] = []
    speaker, is_chat = "", len(set(_SPEAKS_OF_SELF.findall(text))) >= 2
    for number, typed in _numbered(text):
        line = _cleaned(typed.lstrip(" #") if is_markdown else typed, f"line {number}", speaker, is_chat)
        speaker = line.speaker
        if line.text or line.comment or line.date:
            paragraph.append(line._replace(typed=whole[number - 1].strip(), number=number))
        elif paragraph:
            yield paragraph
            paragraph = []
    yield paragraph


def _numbered(text: str) -> Iterator[tuple[int, str]]:
    """A record that is all on one line has some mark in place of its line breaks."""
    for number, typed in enumerate(text.split("\n"), 1):
        is_record = len(typed) <= MAX_LENGTH and len(re.findall("[1-9]", typed)) >= 30 and "{" not in typed
        is_record = is_record and bool(re.match(r"(?i)[^#]{0,40}\b(?:mission|level) ?:? ?[0-9]", typed))
        dividers = [each for each in ("|", "//", " / ", ";") if is_record and typed.count(each) > 3]
        yield from ((number, part) for part in typed.split([*dividers, "\n"][0]))


def _cleaned(typed: str, place: str, speaker: str, is_chat: bool) -> Line:
    typed = typed if '"' in typed else _MARKUP.sub("", typed)
    kept = _BEFORE_COMMENT.match(typed)
    assert kept
    text, comment, date = plain(kept[0]), typed[kept.end() :].strip(), None
    indent, text = text[: len(text) - len(text.lstrip(_SEPARATORS))], text.strip()
    if len(text) > MAX_LENGTH or re.match(r'(?i)id ?:|mission ?:.*[{"./\\][a-z"]', text):
        return Line(place, trimmed(text), "", comment)  # Such a value is taken as it stands.
    if chat := _CHAT.match(text) or _CHAT_HEADER.fullmatch(text) or (is_chat and _SPEAKER.match(text)):
        speaker, date = next(filter(None, chat.groups())).strip(), without_date(chat[0])[1]
        text = text[chat.end() :]
    text = _QUOTED_CARD.sub(r"\2", text)
    if '"' not in text:
        text, said = without_date(_without_decoration(text))
        date, indent = said or date, indent + text[: len(text) - len(text.lstrip("\t,;"))] * bool(said)
    text = _BULLET.sub("", text.strip())
    is_rule = len(text) > 2 and not text.strip("-=_*~|:+ ─—")
    return Line(place, "" if is_rule else trimmed(text), "", comment, speaker, date, indent=indent)


def _without_decoration(text: str) -> str:
    if _AS_IN_CODE.search(text):
        text = re.sub(r"(?<=:) ?\[|[{}]|\](?=[,}])", " ", text)
    if len(re.findall("[1-9]", text)) > 1:  # A star marks the lead or winner. On a lone card, it corrects.
        text = re.sub(r"(?<=\w)\*|\*(?=\w)", " ", text.replace("**", ""))
    text = re.sub(r"(?i)J\.A\.R\.V\.I\.S\b\.?", "JARVIS", _DECORATION.sub("", text))
    return _SEAT_AND_NAME.sub("", _BEFORE_A_HAND.sub(": ", _WIDE_GAP.sub(" ; ", text)))


def _unwrapped(paragraph: list[Line]) -> list[Line]:
    """Prose is told from a list by its long lines, and by full stops that fall inside them."""
    texts = [line.text for line in paragraph]
    is_wrapped = (
        1 < len(texts) < 40
        and all(len(text) >= 55 for text in texts[:-1])
        and texts[-1].endswith((".", "!", "?"))
        and any(re.search(r"[\w)]\. [A-Z]", text[4:]) for text in texts)
    )
    lines: list[Line] = []
    for line in paragraph:
        if is_wrapped and lines and not lines[-1].text.endswith((".", "!", "?")):
            above = lines.pop()
            line = above._replace(text=f"{above.text} {line.text}", typed=f"{above.typed} {line.typed}")
        lines.append(line)
    return lines
