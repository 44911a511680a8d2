import numpy as np
import pytest

import threecard as tc
from threecard.exact import covariance
from threecard.exact.bank import WholeTable
from threecard.game.settle import Stakes
from threecard.lookup.hands import hand_tables
from threecard.text.seat.strategy import read_strategy


@pytest.mark.parametrize("most", [5, 10**13])
def test_the_sum_over_disjoint_hands_against_every_pair(most):
    dice = np.random.default_rng(1)
    masks = hand_tables(3).masks[:22_100]
    some = dice.choice(len(masks), 300, replace=False)
    nets = np.zeros((len(masks), 1), np.int64)
    nets[some, 0] = dice.integers(-most, most, 300)
    plain = sum(
        int(nets[h, 0]) * int(nets[k, 0]) for h in some for k in some if not masks[h] & masks[k]
    )
    assert covariance.sum_over_disjoint_hands(nets, most).tolist() == [plain]


@pytest.mark.parametrize(
    ("rules", "strategy", "symmetries"),
    [
        ("standard", "optimal", 24),
        ("standard", "play if player.count('hearts') >= 1", 6),
        ("card-up", "play if up.count('Q') == 0", 24),
        ("card-up", "play if up.count('hearts') == 0", 1),
        ("standard | exposed=1 | read=Q K A", "optimal", 24),
        ("standard | exposed=1 | read=red", "optimal", 2),
    ],
)
def test_only_suits_that_nothing_tells_apart_are_counted_once(
    rules, strategy, symmetries, monkeypatch
):
    class FoundError(Exception):
        pass

    def stop(grading, found):
        raise FoundError(len(found))

    monkeypatch.setattr(covariance, "_dealers", stop)
    rules = tc.Rules.load(rules)
    table = WholeTable(rules, [Stakes({"ante": 100})] * 2, read_strategy(rules, strategy))
    with pytest.raises(FoundError) as stopped:
        _ = table.exact
    assert stopped.value.args == (symmetries,)
