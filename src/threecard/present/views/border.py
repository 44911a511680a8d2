"""Why the threshold is where it is: the value of playing each hand, against a fold."""

from itertools import accumulate

from threecard.cards.deck import Cards
from threecard.core.names import sentence
from threecard.exact.border import HandValues, hand_values
from threecard.exact.decision import deciding_stakes
from threecard.game.model import GameAtTable
from threecard.game.settle import Stakes
from threecard.present.blocks import Block, Chart, DataTable, Json, Text
from threecard.present.views.charts import BLUE, GREEN, RED, axis, figure, line, numbers
from threecard.present.words import fixed, stakes_words

# How many hands are listed on each side of the crossing.
_EACH_SIDE = 3


def border_view(
    rules: GameAtTable, stakes: Stakes, seen: Cards = (), hand: Cards = ()
) -> list[Block]:
    """Draw the value of playing every hand against the cards `seen`, with `hand` marked."""
    if len(seen) == rules.shape.dealer_cards and not rules.read:
        return []
    values = hand_values(rules, stakes, seen)
    names = [rules.ranking.label(score) for score in values.scores]
    score = rules.ranking.score(hand) if hand else None
    yours = values.scores.index(score) if score in values.scores else None
    staked = stakes_words(rules, deciding_stakes(rules, stakes))
    chart = _chart(f"What playing each hand is worth, with {staked}", values, names, yours)
    crossing = values.crossing
    if crossing is None:
        words = "The lines do not cross: the same choice is best with every hand."
        return [Text(words), chart]
    words = (
        f"Why {names[crossing]}? A fold loses the Ante whatever you hold, while playing is "
        f"worth more as the hand gets better. {sentence(names[crossing])} is the first hand that "
        "is worth more played than folded, on average over the ways to hold it."
    )
    near = range(max(crossing - _EACH_SIDE, 0), min(crossing + _EACH_SIDE, len(names)))
    rows = [
        (
            names[at],
            fixed(values.playing[at] / 100, 4, sign=True),
            fixed(values.folding[at] / 100, 4, sign=True),
            "Play" if values.playing[at] > values.folding[at] else "Fold",
        )
        for at in near
    ]
    table = DataTable(
        "The hands on each side of the crossing",
        ("Hand", "Playing", "Folding", "Better"),
        rows,
        words=(0, 3),
        marked=[near.index(crossing)],
    )
    return [Text(words), chart, table]


def _chart(title: str, values: HandValues, names: list[str], yours: int | None) -> Chart:
    """Each hand takes a width in proportion to how often it is dealt."""
    shares = [100 * share for share in accumulate(values.chances)]
    playing = [cents / 100 for cents in values.playing]
    folding = [cents / 100 for cents in values.folding]
    traces = [
        line("Playing", shares, playing, GREEN) | {"text": names},
        line("Folding", shares, folding, RED, dash="dash"),
    ]

    def mark(label: str, at: int) -> Json:
        return {"x": shares[at], "y": playing[at], "text": f"{label}: {names[at]}"}

    marks = []
    if values.crossing is not None:
        marks.append(mark("Crossing", values.crossing) | {"ax": -25, "ay": -45})
    if yours is not None:
        marks.append(mark("This hand", yours) | {"ax": 20, "ay": -90, "font": {"color": BLUE}})
    x = axis("All hands, from the worst to the best", ticksuffix="%", hoverformat=".1f")
    y = axis("Average result, in credits", hoverformat=".4f")
    table = numbers("Value by hand", {"Hand": names, "Playing": playing, "Folding": folding})
    return Chart(title, figure(traces, x, y, annotations=marks), table)
