"""Three Card Poker: exact odds for any table, a simulator that checks them, and a table that teaches.

Only the names in `__all__` are public. The modules below this one may change in any release.
"""

import threecard.core.starting  # noqa: F401

# isort: split
from threecard.analysis.audit.findings import Audit
from threecard.analysis.comparison import Comparison
from threecard.analysis.luck import Luck
from threecard.analysis.paytable_design import Design
from threecard.analysis.risk import Risk
from threecard.analysis.simulation import Simulation
from threecard.api import audit, compare, deal, design, evaluate, hand, luck, odds, report, risk, settle, simulate
from threecard.core.errors import ThreecardError
from threecard.core.ranking import Hand
from threecard.core.version import VERSION
from threecard.exact.advice import Advice
from threecard.exact.odds import BetOdds, Odds, RoundOdds
from threecard.rules.model import Rules
from threecard.rules.settlement import Settlement
from threecard.table.solo import Round

__version__ = VERSION
__all__ = [
    "Advice",
    "Audit",
    "BetOdds",
    "Comparison",
    "Design",
    "Hand",
    "Luck",
    "Odds",
    "Risk",
    "Round",
    "RoundOdds",
    "Rules",
    "Settlement",
    "Simulation",
    "ThreecardError",
    "audit",
    "compare",
    "deal",
    "design",
    "evaluate",
    "hand",
    "luck",
    "odds",
    "report",
    "risk",
    "settle",
    "simulate",
]
