"""Three Card Poker: exact odds for any paytable, a simulator that checks them, and a table that teaches.

Only the names in `__all__` are public. The modules below this one may change in any release.
"""

from threecard.api import audit, design, evaluate, hand, luck, odds, report, risk, settle, simulate
from threecard.core.errors import ThreecardError
from threecard.core.version import VERSION
from threecard.rules.model import Rules

__version__ = VERSION
__all__ = [
    "Rules",
    "ThreecardError",
    "audit",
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
