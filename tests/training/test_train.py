"""A few steps of real training. PyTorch is not among the test extra's packages, so these may be skipped."""

from itertools import product

import numpy as np
import pytest
from click.testing import CliRunner

torch = pytest.importorskip("torch")

from crewsolve.crew.advantages import Prior  # noqa: E402
from crewsolve.crew.compiled.book import Book  # noqa: E402
from crewsolve.crew.compiled.layers import Weights  # noqa: E402
from crewsolve.crew.compiled.moves import make_move  # noqa: E402
from crewsolve.crew.compiled.world import MAX_SEATS, OVER, decider  # noqa: E402
from crewsolve.crew.later_thinking import Lift, Thinking  # noqa: E402
from crewsolve.crew.simulator import Simulator, load_weights  # noqa: E402
from crewsolve.crew.weights import weights_path  # noqa: E402
from crewsolve.model.bits import SUITS, members, suit_cards  # noqa: E402
from crewsolve.support.compiling import entry_point  # noqa: E402
from training import calibrate, tune  # noqa: E402
from training.batches import batch_of  # noqa: E402
from training.compiled.dealing import Syllabus  # noqa: E402
from training.compiled.games import Room, begin_game, next_move  # noqa: E402
from training.compiled.novice import Novice  # noqa: E402
from training.train import Recipe, Trainer, train  # noqa: E402

SMALL = Recipe(rounds=3, batches=2, choices=64, kinds_of_game=96)


def test_a_run_resumes_and_leaves_weights_and_a_curve(tmp_path):
    train(SMALL, tmp_path, minutes=0)
    first_round, at_first = (tmp_path / "curve.csv").read_text(), dict(np.load(tmp_path / "weights.npz"))
    train(SMALL, tmp_path)
    curve, at_last = (tmp_path / "curve.csv").read_text(), np.load(tmp_path / "weights.npz")
    assert curve.startswith(first_round)
    assert [row.split(",")[0] for row in curve.splitlines()] == ["round", "1", "3"]
    assert not any(np.array_equal(at_first[name], at_last[name]) for name in at_last)
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
    assert load_weights(tmp_path / "weights.npz").bytes[:9] == at_last["bytes"][:9].tolist()


@entry_point
def play_one_move(book: Book, syllabus: Syllabus, weights: Weights, novice: Novice, room: Room) -> None:
    if room.world.table.question == OVER:
        begin_game(book, syllabus, room)
    else:
        make_move(book, room.world, next_move(book, weights, novice, room))


@torch.no_grad()
def test_the_compiled_network_equals_the_trained_one(tmp_path):
    trainer, simulator = Trainer(SMALL, tmp_path, start_from=weights_path()), Simulator()
    network, room, with_checks = trainer.network, trainer.rooms[0], 0
    simulator.memory.book, room.world.table.question = trainer.book, OVER
    while with_checks < 150:
        simulator.memory.worlds[0], room.count = room.world, 0
        play_one_move(trainer.book, trainer.syllabus, trainer.weights, trainer.novice, room)
        if not room.count:
            continue
        batch, moves = batch_of(room), room.mind.inputs.move_count
        reading = network.read(batch)
        expected = network.scores(reading, batch)[0, :moves].tolist()
        assert room.mind.scores[:moves] == pytest.approx(expected, abs=5e-3)
        simulator.fit(decider(simulator.table, simulator.table.mover))
        assert simulator.opinion().chance == pytest.approx(
            network.chances(reading).sigmoid().item(), abs=1e-3
        )
        check_guesses(simulator, network.guesses(reading).sigmoid().tolist())
        with_checks += room.mind.inputs.check_count > 1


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


def test_a_lift_is_found_again_from_results_that_follow_it():
    lift, estimates = Lift(0.4, 0.9, 0.1, 0.3), []
    for chance, ahead in product((0.1, 0.5, 0.8), (Thinking(1, 0), Thinking(1, 1), Thinking(1, 1, True))):
        wins = round(1000 * lift.of(chance, ahead))
        estimates += [calibrate.Estimate(chance, ahead, *end) for end in ((True, wins), (False, 1000 - wins))]
    assert calibrate.fitted_lift(estimates) == pytest.approx(lift, abs=0.011)


def test_the_estimates_of_a_game_run_from_its_start():
    estimates = calibrate.estimates_of_game((0, 12))
    left = [estimate.ahead.left for estimate in estimates]
    assert left[0] == 1 > left[-1]
    assert left == sorted(left, reverse=True)
    assert estimates[0].weight == pytest.approx(sum(estimate.weight for estimate in estimates[1:]))


def test_careless_players_begin_a_game_with_at_most_16_cards():
    lengths = {len(calibrate.begun_carelessly(index).attempt.plays) for index in range(9)}
    assert len(lengths) > 3
    assert lengths <= set(range(1, 17))
