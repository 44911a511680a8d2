"""Three Card Poker: exact odds, a simulator that checks them, and a table that teaches.

Only the names in `__all__` are public. The modules below this one may change in any release.
"""

import threecard.core.starting  # noqa: F401

# isort: split
from threecard.analysis.bank.house import House
from threecard.analysis.coupon import Coupon
from threecard.analysis.design.paytables import Design
from threecard.analysis.lab.simulation import Simulation
from threecard.analysis.odds.comparison import Comparison
from threecard.analysis.odds.cost import BetOdds, Odds, RoundOdds
from threecard.analysis.trip.luck import Luck
from threecard.analysis.trip.risk import Risk
from threecard.api import (
    audit,
    compare,
    coupon,
    deal,
    design,
    evaluate,
    hand,
    house,
    luck,
    odds,
    report,
    risk,
    settle,
    settle_table,
    simulate,
)
from threecard.cards.ranking import Hand
from threecard.core.errors import ThreecardError
from threecard.core.version import VERSION
from threecard.exact.advice import Advice
from threecard.logs.findings import Audit
from threecard.table.solo import Round
from threecard.text.rule_files.rules import Rules
from threecard.text.wording.settlement import Settlement, TableSettlement

__version__ = VERSION
__all__ = [
    "Advice",
    "Audit",
    "BetOdds",
    "Comparison",
    "Coupon",
    "Design",
    "Hand",
    "House",
    "Luck",
    "Odds",
    "Risk",
    "Round",
    "RoundOdds",
    "Rules",
    "Settlement",
    "Simulation",
    "TableSettlement",
    "ThreecardError",
    "audit",
    "compare",
    "coupon",
    "deal",
    "design",
    "evaluate",
    "hand",
    "house",
    "luck",
    "odds",
    "report",
    "risk",
    "settle",
    "settle_table",
    "simulate",
]
