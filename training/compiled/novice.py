"""A partner that sees each move by itself, and so plays by rules of thumb. It learns by copying the crew."""

from typing import Annotated

from crewsolve.crew.compiled.layers import Real, add_to, drop_negative, fill_with_zeros, of_facts
from crewsolve.crew.compiled.network import Mind
from crewsolve.crew.compiled.rows import MOVE_FACTS
from crewsolve.support.compiling import Struct, compiled, struct
from training.compiled.partners import Partners, prejudice, whim

NOVICE_WIDTH = 64
_WHIM, _PREJUDICE = 0.25, 0.3  # In logits, for each point.
_CAREFUL, _CARELESS = 0.25, 0.8  # Temperatures.


@struct
class Vector(Struct):
    values: Annotated[list[Real], NOVICE_WIDTH]


@struct
class Novice(Struct):
    facts: Annotated[list[Vector], MOVE_FACTS]
    bias: Vector
    score: Vector


@compiled
def score_as_novice(novice: Novice, partners: Partners, seat: int, mind: Mind, hidden: Vector) -> None:
    """Give each move of the mind's inputs its score."""
    for place in range(mind.inputs.move_count):
        move = mind.inputs.moves[place]
        fill_with_zeros(hidden.values)
        add_to(hidden.values, novice.bias.values)
        facts = of_facts(mind.active, move.row)
        score = _WHIM * whim(partners, seat, move.move)
        for index in range(facts.count):
            add_to(hidden.values, novice.facts[facts.places[index]].values)
            score += _PREJUDICE * prejudice(partners, seat, facts.places[index])
        drop_negative(hidden.values)
        for index in range(NOVICE_WIDTH):
            score += hidden.values[index] * novice.score.values[index]
        mind.scores[place] = score / (_CARELESS if partners.careless >> seat & 1 else _CAREFUL)
