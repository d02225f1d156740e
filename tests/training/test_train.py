"""A few steps of real training. PyTorch is not among the test extra's packages, so these may be skipped."""

import numpy as np
import pytest
from click.testing import CliRunner

torch = pytest.importorskip("torch")

from crewsolve.crew.compiled.entries import KNOWN, fit_unseen, score_moves  # noqa: E402
from crewsolve.crew.compiled.world import MAX_SEATS, World, decider  # noqa: E402
from crewsolve.crew.desk import Workplace, load_weights  # noqa: E402
from crewsolve.crew.leads import Prior  # noqa: E402
from crewsolve.crew.weights import weights_path  # noqa: E402
from crewsolve.model.bits import SUITS, members, suit_cards  # noqa: E402
from training import tune  # noqa: E402
from training.batches import spread  # noqa: E402
from training.games import Choices, Games  # noqa: E402
from training.network import Network  # noqa: E402
from training.train import Recipe, train  # noqa: E402

SMALL = Recipe(rounds=4, games=64, steps=8, minibatch=256, kinds_of_game=64, bfloat16=False)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    train(SMALL, folder := tmp_path_factory.mktemp("run"))
    return folder


def test_a_resumed_run_gives_the_same_weights_and_a_curve(run, tmp_path):
    train(SMALL, tmp_path, stop_after=2)
    half_way = dict(np.load(tmp_path / "weights.npz"))
    train(SMALL, tmp_path)
    resumed, whole = np.load(tmp_path / "weights.npz"), np.load(run / "weights.npz")
    for name in whole:
        assert np.array_equal(resumed[name], whole[name])
        assert not np.array_equal(half_way[name], whole[name])
    assert len((tmp_path / "curve.csv").read_text().splitlines()) == 1 + SMALL.rounds
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")


def test_a_run_is_not_resumed_with_another_recipe(run):
    with pytest.raises(Exception, match="another seed"):
        train(Recipe(**vars(SMALL) | {"seed": 2}), run)


@pytest.mark.parametrize("shipped", [False, True])
@torch.no_grad()
def test_the_compiled_network_equals_the_trained_one(run, shipped):
    path, network = weights_path() if shipped else run / "weights.npz", Network()
    stored = {name: torch.from_numpy(part).float().t() for name, part in np.load(path).items()}
    network.load_state_dict(stored, strict=False)
    games, choices, rows = Games(48, 64, seed=3), Choices.empty(48), np.arange(48)
    for _ in range(30):
        games.observe(choices, 0)
        batch = spread(choices, rows, torch.float32)
        reading = network.read(batch)
        scores, chances = network.scores(reading, batch), network.chances(reading).sigmoid()
        guesses = network.guesses(reading, batch, slice(None)).sigmoid()
        for game in rows:
            place, count = (
                Workplace(World.from_buffer_copy(games.worlds[game].tobytes())),
                choices.move_count[game],
            )
            fit_unseen(place.desk, decider(place.table, place.table.mover))
            score_moves(load_weights(path), place.desk, KNOWN, True)
            assert place.desk.mind.scores[:count] == pytest.approx(scores[game, :count].tolist(), abs=2e-3)
            assert place.desk.chance == pytest.approx(chances[game].item(), abs=1e-4)
            check_guesses(place, guesses[:, game].tolist())
        games.step(choices.moves[rows, scores.argmax(1).numpy()])


def check_guesses(place, guesses):
    table, sampler = place.table, place.desk.sampler
    seat = (table.mover + 1) % table.seats
    for suit in range(SUITS):
        for slot, card in enumerate(sorted(members(table.live & suit_cards(suit)), reverse=True)):
            guess = guesses[suit][slot * MAX_SEATS + 1]
            if sampler.placing.allowed[seat] >> card & 1 and guess > 0.01:
                assert sampler.odds[card * MAX_SEATS + seat] == pytest.approx(guess, abs=1e-3)


def test_the_thinking_constants_can_be_fitted(monkeypatch):
    monkeypatch.setattr(tune, "_LONG_SAMPLES", 12)
    fitted = CliRunner().invoke(tune.main, ["prior", "--games", "6", "--workers", "1"])
    assert fitted.output.startswith("Prior(blunder_odds=")
    assert fitted.output.strip() != repr(Prior())
