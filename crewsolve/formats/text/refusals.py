"""What the user is told of a clause that is refused: what was not understood, and how to mend it."""

import re
from difflib import get_close_matches

from crewsolve.formats.text.cards import CARD_HINT, suit_like
from crewsolve.formats.text.facts import Fact
from crewsolve.formats.text.findings import NotUnderstood
from crewsolve.formats.text.lines import excerpt
from crewsolve.formats.text.sections import Sections
from crewsolve.formats.text.words import DIVIDERS, Kind, kinds, only, without
from crewsolve.support.errors import BadInput

_HEADINGS = ("mission", "variant", "hands", "commander", "tasks", "roles", "distress", "radio", "tricks")
_A_STRANGER = (kinds("UNKNOWN COLON CARD"), kinds("COMMANDER COLON UNKNOWN"), kinds("CHOSEN COLON UNKNOWN"))
_STRANGE = kinds("UNKNOWN SMALL_TALK")
_FORMS = {
    "SORRY CORRECTION": "Mend the line that was wrong",
    "RADIO": "Write a signal as 'North: B8 lowest before trick 1'",
    "CARD PLAYS LEADS": "Write a task as 'North: G4', and a trick as 'G9 G1 G4 G8'",
    "MISSION": "Give the mission a line of its own, as 'mission: 8'",
    "GAME": "Give the game a line of its own, as 'game: deep sea'",
    "DISTRESS": "Write 'distress: no', or 'distress: left' and the cards",
    "CHOSEN CHOOSES DUTY": "Write the role as 'chosen: North'",
    "WON WINS LOST TRIES": "Write a result as 'lost', or as 'lost twice, then won'",
}


def refusal_of(fact: Fact, sections: Sections) -> BadInput:
    words = sections.attempt.lexicon.words(fact.line.text)[:3]
    if tuple(word.kind for word in words) in _A_STRANGER:
        fault = misspelling(fact, sections) or sections.players.nobody(only(words, Kind.UNKNOWN)[0].text)
    else:
        fault = misspelling(fact, sections) or not_understood(fact)
    fault.place = fact.line.place
    return fault


def misspelling(fact: Fact, sections: Sections) -> BadInput | None:
    """A word that is close to a heading or to a card is no remark."""
    text, attempt = fact.line.text, sections.attempt
    if (label := re.match(r"([^\W\d]+) ?:", text)) and fact.text == label[1] and fact.has(*_STRANGE):
        close = get_close_matches(label[1].lower(), _HEADINGS, 1, 0.75)
        if close or (any(line.text == "hands:" for line in attempt.lines) and not re.search("[1-9]", text)):
            hint = f"Did you mean '{close[0]}:'?" if close else "If it is a remark, put # before it."
            return NotUnderstood(f"There is no section {excerpt(label[1])}.", hint=hint)
    for word in only(fact.words, Kind.UNKNOWN):
        if found := re.match(r"([^\W\d]+) ?[0-9]\b", text[word.start :]):
            suit = suit_like(found[1])
            has_cards = any(each.cards for each in (*fact.earlier, fact, *fact.later))
            if suit or (has_cards and found[0] == word.text):
                hint = f"Did you mean {suit}?" if suit else CARD_HINT
                return NotUnderstood(f"{excerpt(found[0])} is not a card.", hint=hint)
    return None


def not_understood(fact: Fact) -> BadInput:
    if mistyped := [word.fault for word in fact.words if word.fault][:5]:
        return BadInput(" ".join(dict.fromkeys(each.cause for each in mistyped)), hint=mistyped[0].hint)
    spare = without(fact.words, Kind.PLAYER, Kind.COLON, Kind.CARD, *DIVIDERS)
    if fact.cards and spare and not without(spare, Kind.SUIT, Kind.NUMBER):
        typed, is_suit = spare[0].text, spare[0].kind is Kind.SUIT
        cause = f"{typed} has no number." if is_suit else f"{excerpt(typed)} has no colour."
        return NotUnderstood(cause, hint=CARD_HINT)
    unknown = only([word for each in (fact, *fact.earlier) for word in each.words], Kind.UNKNOWN)
    why = f"{excerpt(unknown[0].text)} is not understood" if unknown else "it is not clear how"
    form = next((form for names, form in _FORMS.items() if fact.has(*kinds(names))), "Say it more plainly")
    cause = f"{excerpt(fact.text, 60)} may change the record, but {why}."
    return NotUnderstood(cause, hint=f"{form}. If this line is only a remark, put # before it.")
