"""The Python API mirrors the commands. Money is integer cents, and exact values are fractions."""

import threecard.present.results  # noqa: F401  (results print themselves through it)
from threecard.api.bank import house
from threecard.api.coupon import coupon
from threecard.api.lab import simulate
from threecard.api.logs import audit
from threecard.api.reports import report
from threecard.api.seat import compare, deal, design, evaluate, hand, odds, settle, settle_table
from threecard.api.trip import luck, risk

__all__ = [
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
