"""The calls that review an attempt for the board."""

from dataclasses import replace
from functools import partial

from crewsolve.analysis.review import reviewing
from crewsolve.analysis.review.findings import Review
from crewsolve.analysis.review.judgements import DEFAULT_SAMPLES
from crewsolve.formats.json.form import attempt_to_json
from crewsolve.records.questions import Question
from crewsolve.report.page.lines import page_data
from crewsolve.report.review.page import review_page
from crewsolve.report.text import plain
from crewsolve.support.errors import BadInput
from crewsolve.web.call import Call, Json
from crewsolve.web.editing import save
from crewsolve.web.entry.answers import with_answer
from crewsolve.web.entry.form import Form
from crewsolve.web.memo import Memo
from crewsolve.web.missions import mission_data

_FIRST: Memo[Review] = Memo(50)
_WHOLE: Memo[Review] = Memo(50)


def _review(call: Call, text: str, *, whole: bool) -> tuple[Review, bool]:
    """The review, and whether it has the chances too. They take longer, so the board opens without them."""
    entry = call.folder.entry(call.name, text)
    source = entry.view or entry.read()
    whole = whole or _WHOLE.kept(entry) is not None
    memo, samples = (_WHOLE, DEFAULT_SAMPLES) if whole else (_FIRST, 0)
    work = partial(reviewing.review, source, told=entry.told, samples=samples, deadline=call.deadline)
    return memo.answer(entry, call.deadline, work), whole


def review(call: Call) -> Json:
    """The `Review` of static/board/types.js."""
    text = call.folder.text(call.name)
    found, whole = _review(call, text, whole=call.has("whole"))
    page, question = review_page(found), found.doubt.question if found.doubt else None
    if question:  # It gets buttons in place of its paragraph.
        page = replace(page, headline=[each for each in page.headline if question.how_to_answer not in each])
    notes = call.folder.entry(call.name, text).notes
    return {
        "page": page_data(replace(page, headline=[*page.headline, *found.warnings, *notes])),
        "attempts": [attempt_to_json(line.attempt) for line in page.lines],
        "mission": mission_data(found.attempt.rules),
        "viewer": page.viewer,
        "question": question and _question_data(call, text, question),
        "whole": whole,
    }


def _question_data(call: Call, text: str, question: Question) -> Json:
    try:
        form = call.folder.form(call.name, text)
        answers = [each for each in sorted(question.answers) if with_answer(form, question.about, each)]
    except BadInput:
        answers = []
    return {"text": plain(question.text), "answers": answers, "how": plain(question.how_to_answer)}


def answer(call: Call) -> Json:
    """Put the table's answer to the review's question into the file."""
    text = call.folder.text(call.name)
    doubt = _review(call, text, whole=False)[0].doubt
    question, said = doubt.question if doubt else None, call.field("answer").text()
    answered: Form | None = None
    with call.folder.lock:
        is_current = question and plain(question.text) == call.field("question").text()
        if question and is_current and said in question.answers and call.folder.text(call.name) == text:
            answered = with_answer(call.folder.form(call.name, text), question.about, said)
        if not answered:
            raise BadInput("The record has changed since that was asked.")
        save(call, answered, text)
    return {}
