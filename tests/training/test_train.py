"""A few steps of real training. PyTorch is not among the test extra's packages, so these may be skipped."""

import numpy as np
import pytest
from click.testing import CliRunner

torch = pytest.importorskip("torch")

from crewsolve.crew.advantages import Prior  # noqa: E402
from crewsolve.crew.compiled.shape import LAYERS  # noqa: E402
from crewsolve.crew.compiled.world import MAX_SEATS, decider  # noqa: E402
from crewsolve.crew.simulator import Simulator, load_weights  # noqa: E402
from crewsolve.crew.weights import weights_path  # noqa: E402
from crewsolve.model.bits import SUITS, members, suit_cards  # noqa: E402
from training import tune  # noqa: E402
from training.batches import spread  # noqa: E402
from training.halls import Halls  # noqa: E402
from training.network import Network  # noqa: E402
from training.train import Recipe, train  # noqa: E402

SMALL = Recipe(rounds=3, games=32, steps=2, kinds_of_game=96)


def test_a_run_resumes_and_leaves_weights_and_a_curve(tmp_path):
    train(SMALL, tmp_path, minutes=0)
    first_round, at_first = (tmp_path / "curve.csv").read_text(), dict(np.load(tmp_path / "weights.npz"))
    train(SMALL, tmp_path)
    curve, at_last = (tmp_path / "curve.csv").read_text(), np.load(tmp_path / "weights.npz")
    assert (curve.startswith(first_round), len(curve.splitlines())) == (True, 1 + SMALL.rounds)
    assert not any(np.array_equal(at_first[name], at_last[name]) for name in at_last)
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
    assert load_weights(tmp_path / "weights.npz").bytes[:9] == at_last["bytes"][:9].tolist()


def shipped_network():
    network, stored = (
        Network(),
        {name: torch.from_numpy(part) for name, part in np.load(weights_path()).items()},
    )
    for name, (inputs, outputs, weight, row, bias) in LAYERS.items():
        matrix = stored["bytes"][weight : weight + inputs * outputs].view(inputs, outputs)
        network.layers[name].weight.copy_((matrix * stored["scales"][row : row + inputs, None]).t())
        network.layers[name].bias.copy_(stored["biases"][bias : bias + outputs])
    return network


@torch.no_grad()
def test_the_compiled_network_equals_the_trained_one():
    network, halls, simulator = shipped_network(), Halls(SMALL), Simulator()
    simulator.memory.book, with_checks = halls.book, 0
    for _ in range(30):
        batch = spread(halls.records(0), torch.float32)
        reading = network.read(batch)
        scores, chances = network.scores(reading, batch), network.chances(reading).sigmoid()
        guesses = network.guesses(reading).sigmoid()
        for index, game in enumerate(halls.rooms[0][0].games[: SMALL.games]):
            simulator.memory.worlds[0] = game.world
            simulator.fit(decider(simulator.table, simulator.table.mover))
            opinion, moves = simulator.opinion(), list(members(game.moves))
            if simulator.memory.mind.inputs.check_count > batch.checks.shape[1]:
                continue
            expected = scores[index, : len(moves)].tolist()
            assert [opinion.scores[move] for move in moves] == pytest.approx(expected, abs=5e-3)
            assert opinion.chance == pytest.approx(chances[index].item(), abs=1e-3)
            check_guesses(simulator, guesses[index].tolist())
            with_checks += simulator.memory.mind.inputs.check_count > 1
        halls.picks[0].copy_(scores.argmax(1))
        halls.start_step(0)
    halls.close()
    assert with_checks > 100


def check_guesses(simulator, guesses):
    table, sampler = simulator.table, simulator.memory.sampler
    seat = (table.mover + 1) % table.seats
    for suit in range(SUITS):
        for slot, card in enumerate(sorted(members(table.live & suit_cards(suit)), reverse=True)):
            guess = guesses[suit][slot * MAX_SEATS + 1]
            if sampler.placing.allowed[seat] >> card & 1 and guess > 0.01:
                assert sampler.odds[card * MAX_SEATS + seat] == pytest.approx(guess, abs=1e-3)


def test_the_rollouts_prior_can_be_fitted():
    fitted = CliRunner().invoke(tune.main, ["--games", "6", "--samples", "12", "--workers", "1"])
    assert fitted.output.startswith("Prior(blunder_odds=")
    assert fitted.output.strip() != repr(Prior())
