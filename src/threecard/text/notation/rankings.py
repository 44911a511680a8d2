"""TRANSITION."""

from threecard.text.rule_files.settings import named_rankings as named_rankings
