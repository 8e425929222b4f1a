import pytest

from companion.editions import EDITIONS, measured_balance
from companion.editions.balance import Lean, Wins, balance_of
from companion.rules import FEWEST_PLAYERS, MOST_PLAYERS
from scripts.bench.balance import variants


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_every_size_preset_and_house_rule_has_been_measured(edition):
    balance = measured_balance()[edition.key]
    assert set(map(int, balance.standard)) == set(range(FEWEST_PLAYERS, MOST_PLAYERS + 1))
    assert balance.leans.keys() == variants(edition).keys()


def test_a_lean_is_claimed_only_where_chance_would_not_explain_it():
    def counts(to_rescue, to_gestapo):
        return {"games": 100, "rescue": 60, "to_rescue": to_rescue, "to_gestapo": to_gestapo}

    size = {"standard": counts(0, 0), "noisy": counts(12, 9), "clear": counts(1, 7)}
    balance = balance_of({"8": size, "9": size})
    assert balance.standard["8"] == Wins(100, 60)
    assert balance.leans["noisy"].side is None
    assert balance.leans["clear"] == Lean(200, "gestapo", 6)
