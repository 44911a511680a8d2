"""TRANSITION."""

from threecard.present.views.strategy import drill_verdict_view as drill_verdict_view
from threecard.present.views.strategy import strategy_card_view as strategy_card_view
