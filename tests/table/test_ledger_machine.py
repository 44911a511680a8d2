import tempfile

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import threecard as tc
from tests.helpers import Stacked, assert_ledger_balances
from threecard.table.store.database import Database
from threecard.table.store.table import Table
from threecard.table.store.table_file import open_table_file

RULES = st.sampled_from(["standard", "home", "card-up"]).map(tc.Rules.load)
STAKES = st.sampled_from([500, 733, 2500, 20_000])


class Ledger(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.shuffle = Stacked()
        self.table = Table(Database(self.folder.name), self.shuffle)

    def teardown(self):
        # Whatever was played, the table passes the checks on a saved one.
        open_table_file(self.table, self.table.database.as_bytes())
        self.table.database.close()
        self.folder.cleanup()

    def attempt(self, move, *arguments, **options):
        before = self.table.state()
        try:
            move(*arguments, **options)
        except tc.ThreecardError:
            assert self.table.state() == before

    @initialize(rules=RULES, seats=st.integers(2, 7))
    def sit_down(self, rules, seats):
        self.table.configure(rules=rules, seats=seats)

    @rule(rules=st.none() | RULES, seats=st.none() | st.integers(0, 8), rotates=st.booleans())
    def configure(self, rules, seats, rotates):
        self.attempt(self.table.configure, rules=rules, seats=seats, bank_rotates=rotates)

    @rule(data=st.data(), late=st.sampled_from([0, 0, 0, 1]))
    def deal(self, data, late):
        state = self.table.state()
        sizes = {bet: st.just(100) if bet == "progressive" else STAKES for bet in state.rules.bets}
        seats = st.sampled_from(
            [stack.seat for stack in state.stacks if stack.seat != state.banker]
        )
        bets = data.draw(
            st.dictionaries(seats, st.fixed_dictionaries({}, optional=sizes), min_size=1)
        )
        self.attempt(self.table.deal, state.next_round - late, bets)

    @rule(actions=st.lists(st.sampled_from(["play", "fold", "play-3x"]), min_size=1, max_size=7))
    def decide(self, actions):
        for action in actions:
            state = self.table.state()
            self.attempt(
                self.table.decide,
                state.next_round - 1,
                state.open_round.to_act.number if state.open_round else 1,
                action,
            )

    @rule()
    def start_again(self):
        self.attempt(self.table.start_again, self.table.state().next_round)

    @rule(seat=st.integers(1, 3))
    def top_up(self, seat):
        self.attempt(self.table.top_up, self.table.state().next_round, seat)

    @rule()
    def restart_the_program(self):
        before = self.table.state()
        self.table.database.close()
        self.table = Table(Database(self.folder.name), self.shuffle)
        assert self.table.state() == before

    @invariant()
    def balances_equal_the_start_plus_the_ledger(self):
        assert_ledger_balances(self.table.database)

    @invariant()
    def the_home_game_sums_to_zero(self):
        with self.table.database.reading() as sql:
            sums = sql.execute(
                "SELECT sum(cents) FROM entries JOIN rounds ON number = round"
                " WHERE banker AND round IN (SELECT round FROM hands WHERE lines IS NOT NULL)"
                " GROUP BY round"
            )
            assert not any(total for (total,) in sums)


TestLedger = Ledger.TestCase
TestLedger.settings = settings(max_examples=20, stateful_step_count=25)
