"""TRANSITION."""

from threecard.present.views.hand import border_view as border_view
