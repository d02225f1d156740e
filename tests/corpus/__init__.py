"""Attempts whose answers were computed by a SAT encoding that is independent of both engines."""

import json
from pathlib import Path

from crewsolve.formats.json.form import attempt_from_json


def corpus(name, step=1, field="verdict"):
    """Pairs of an attempt and one field of its answer."""
    attempts = (Path(__file__).parent / f"{name}.jsonl").read_text().splitlines()[::step]
    answers = (Path(__file__).parent / f"{name}.expected.jsonl").read_text().splitlines()[::step]
    return [
        (attempt_from_json(json.loads(attempt)), json.loads(answer)[field])
        for attempt, answer in zip(attempts, answers, strict=True)
    ]
