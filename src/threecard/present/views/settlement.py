"""A round as it was dealt and settled."""

from threecard.core.amounts import credits
from threecard.core.names import listed
from threecard.present.blocks import Block, DataTable, Text, view_of
from threecard.present.views.rules import meters_words
from threecard.present.words import net_sentence
from threecard.table.solo import Round
from threecard.text.wording.settlement import Settlement, TableSettlement


def settlement_table(settlement: Settlement, title: str = "") -> DataTable:
    rows = [
        (
            settlement.rules.title(line.bet),
            credits(line.stake_cents) if line.stake_cents else "",
            credits(line.net_cents, sign=True),
            line.reason,
        )
        for line in settlement.lines
    ]
    return DataTable(title, ("Bet", "Stake", "Net", "Why"), rows, words=(0, 3))


@view_of(Settlement)
def settlement_view(settlement: Settlement) -> list[Block]:
    return [Text(f"{net_sentence(settlement.net_cents)}.", "lead"), settlement_table(settlement)]


@view_of(TableSettlement)
def table_settlement_view(settled: TableSettlement) -> list[Block]:
    lead = f"The bank {net_sentence(settled.bank_net_cents).lower()}."
    if settled.meters:
        lead += f" The round leaves {meters_words(settled.meters)}."
    tables = [
        settlement_table(seat, f"Seat {number}: {net_sentence(seat.net_cents).lower()}")
        for number, seat in enumerate(settled.seats, 1)
    ]
    return [Text(lead, "lead"), *tables]


@view_of(Round)
def solo_round_view(dealt: Round) -> list[Block]:
    held = dealt.rules.ranking.describe_cards(dealt.hand._held)
    words = f"You have {' '.join(dealt.player)}: {held}."
    if dealt.rules.read and not dealt.over:
        words += f" You read the dealer's cards as: {'; '.join(dealt.dealer)}."
    elif dealt.dealer:
        words += f" The dealer {'has' if dealt.over else 'shows'} {' '.join(dealt.dealer)}."
    if dealt.board:
        words += f" The board is {' '.join(dealt.board)}."
    if not dealt.over:
        return [Text(f"{words} You may {listed(dealt.actions, 'or')}.")]
    return [Text(words), *settlement_view(Settlement(dealt.lines, dealt.rules))]
