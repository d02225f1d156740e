"""The calls that review an attempt for the board, and take the table's answers to its questions."""

from dataclasses import replace
from functools import partial
from typing import Any, TypedDict

from crewsolve.analysis.engines import decide
from crewsolve.analysis.review import reviewing
from crewsolve.analysis.review.findings import Doubt, LosingCard, Review, Share
from crewsolve.analysis.review.judgements import DEFAULT_SAMPLES
from crewsolve.formats.files import Entry
from crewsolve.formats.json.form import attempt_to_json
from crewsolve.model.answer import Verdict
from crewsolve.records.questions import Kind, Question, answered_records
from crewsolve.records.readings import readings_of
from crewsolve.records.record import Record
from crewsolve.report.page.content import Line, Page
from crewsolve.report.page.lines import page_data
from crewsolve.report.page.shapes import PageData
from crewsolve.report.review.page import review_page
from crewsolve.report.text import plain
from crewsolve.support.deadline import Deadline
from crewsolve.support.errors import BadInput
from crewsolve.web.call import Call
from crewsolve.web.editing import save
from crewsolve.web.entry.form import Form
from crewsolve.web.folder import parted
from crewsolve.web.missions import MissionData, mission_data
from crewsolve.web.piles import possible_answers, with_piles
from crewsolve.web.stored import Stored
from crewsolve.web.words import lines_of, note_words

_CHANGED = "The record has changed since that was asked."
_ENDGAMES = {Verdict.WINNABLE: "It can be won", Verdict.DOOMED: "It cannot be won"}


class QuestionData(TypedDict):
    text: str
    answers: list[str]  # With none, the record has to be edited, as `how` says.
    areCards: bool
    isPile: bool
    how: str


class ReviewData(TypedDict):
    page: PageData
    attempts: list[dict[str, Any]]  # As JSON, one for each line.
    mission: MissionData
    viewer: int | None  # Set if only this seat's hand is known.
    questions: list[QuestionData]  # The best first.
    editor: str  # The screen that changes the record.
    whole: bool  # Whether the chances are in.


def _review(call: Call, stored: Stored, *, whole: bool) -> tuple[Review, bool]:
    """The review, and whether it has the chances too. They take longer, so the board opens without them."""
    number = parted(call.name)[1]
    entry = stored.entry(number)
    source = entry.view or entry.read()
    whole = whole or ("review", number, True) in stored.answers
    samples = DEFAULT_SAMPLES if whole else 0
    work = partial(reviewing.review, source, told=entry.told, samples=samples, deadline=call.deadline)
    return stored.answer(("review", number, whole), call.deadline, work), whole


def review(call: Call) -> ReviewData:
    stored = call.folder.file(call.name)
    entry = stored.entry(parted(call.name)[1])
    if entry.record and entry.record.endgame_leader is not None:
        page, doubt, whole = _endgame_page(entry, call.deadline), None, True
    else:
        found, whole = _review(call, stored, whole=call.has("whole"))
        doubt = found.doubt
        page = _unsettled_page(found, doubt) if doubt and doubt.questions else review_page(found)
        page = replace(page, headline=[*page.headline, *found.warnings])
        whole = whole or bool(doubt and doubt.questions and not found.blamed)  # It would show no more.
    try:
        can_tap = bool(stored.form())
    except BadInput:
        can_tap = False
    return {
        "page": page_data(replace(page, headline=[*page.headline, *note_words(entry)])),
        "attempts": [attempt_to_json(line.attempt) for line in page.lines],
        "mission": mission_data(page.lines[0].attempt.rules),
        "viewer": page.viewer,
        "questions": _questions(call, entry.read(), doubt, can_tap) if doubt and doubt.questions else [],
        "editor": "enter" if can_tap else "text",
        "whole": whole,
    }


def _questions(call: Call, record: Record, doubt: Doubt, can_tap: bool) -> list[QuestionData]:
    piles = possible_answers(doubt, _piles_said(call, doubt))
    questions: list[QuestionData] = []
    for question in doubt.questions:
        kind, card = question.about[:2]
        is_pile = kind is Kind.BENEATH
        answers = piles.get(card.name, []) if is_pile and card else list(_answers(record, doubt, question))
        if not is_pile or len(answers) > 1:
            questions.append(
                {
                    "text": plain(question.text),
                    "answers": answers if can_tap else [],
                    "areCards": kind in (Kind.NTH_CARD, Kind.SEATS_CARD, Kind.BENEATH),
                    "isPile": is_pile,
                    "how": lines_of(question.how_to_answer),
                }
            )
    return questions


def _piles_said(call: Call, doubt: Doubt) -> dict[str, str]:
    """The phone's earlier answers about JARVIS's `piles`, unless the record has outdated them."""
    said = (
        {top: each.text() for top, each in call.field("piles").table().items()} if call.has("piles") else {}
    )
    return said if any(len(each) > 1 for each in possible_answers(doubt, said).values()) else {}


def _endgame_page(entry: Entry, deadline: Deadline) -> Page:
    attempt = entry.attempt()
    decision, now = decide(attempt, deadline), len(attempt.plays)
    first = now - sum(len(trick.cards) for trick in entry.read().tricks)
    lines = [Line("The endgame", attempt, start=now, first=first)]
    lines += [Line("Winning line", decision.solution, start=now, first=first)] if decision.solution else []
    return Page(
        _ENDGAMES.get(decision.verdict, "It is not settled"),
        ["That is with every hand open. Without the earlier tricks, nobody can tell what each player knew."],
        lines,
        tone="good" if decision.solution else "bad" if decision.verdict is Verdict.DOOMED else "neutral",
    )


def _unsettled_page(found: Review, doubt: Doubt) -> Page:
    """The questions get buttons in place of a paragraph. A card is named only if it lost in every reading."""
    if found.blamed:
        return review_page(replace(found, doubt=replace(doubt, questions=[])))
    nobody: list[Share[LosingCard | None]] = [Share(None, sum(share.readings for share in doubt.mistakes))]
    shown = Review(found.attempt, found.outcome, found.start, found.now)
    quiet = replace(doubt, questions=[], mistakes=nobody, example=shown)
    page = review_page(replace(found, doubt=quiet, curve=None))
    line = replace(page.lines[0], changes="One way that the cards may have fallen. It blames nobody.")
    return replace(page, lines=[line], sections=[each for each in page.sections if each.rows])


def _answers(record: Record, doubt: Doubt, question: Question) -> dict[str, Record]:
    """Where the readings are only a sample, an answer that none of them gives may yet be the true one."""
    records = answered_records(record, question.about)
    return {said: each for said, each in records.items() if said in question.answers or not doubt.all_listed}


def answer(call: Call) -> dict[str, str]:
    """Put the table's answer to one of the review's questions into the file.

    Returns the answers about JARVIS's piles that the file cannot hold yet.
    """
    stored = call.folder.file(call.name)
    found, record = _review(call, stored, whole=False)[0], stored.entry(0).read()
    doubt, said = found.doubt, call.field("answer").text()
    asked = (each for each in (doubt.questions if doubt else ()) if call.gives("question", plain(each.text)))
    if not doubt or not (question := next(asked, None)):
        raise BadInput(_CHANGED)
    piles = _piles_said(call, doubt)
    if question.about.kind is Kind.BENEATH and question.about.card:
        piles[question.about.card.name] = said
        possible = possible_answers(doubt, piles)
        if any(len(each) > 1 for each in possible.values()):
            return piles
        if not possible:
            raise BadInput(
                "That does not fit the other piles.", hint="If it is right, start the piles again."
            )
        answered, piles = with_piles(record, found.attempt, possible), {}
        _check_fits(answered, call)
    elif said not in (answers := _answers(record, doubt, question)):
        raise BadInput(_CHANGED)
    else:
        answered = answers[said]
        if said not in question.answers:
            _check_fits(answered, call)
    with call.folder.changing():
        if call.folder.file(call.name) is not stored:
            raise BadInput(_CHANGED)
        save(call, Form.of(Entry.of("", answered)), stored)
    return piles


def _check_fits(record: Record, call: Call) -> None:
    try:
        fits = not readings_of(record, limit=1, deadline=call.deadline).slip
    except BadInput:
        fits = False
    if not fits:
        raise BadInput(
            "That does not fit the other cards.", hint="If it is right, look for a slip in the record."
        )
