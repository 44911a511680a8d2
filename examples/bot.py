"""This bot plays 1,000 rounds, and then asks what its strategy costs exactly."""

import threecard as tc

STAKES = {"ante": 1000}
WEAKEST = tc.evaluate("Ks 3h 2d")


def cautious(hand: tc.Hand, up: tuple[str, ...]) -> str:
    return "play" if hand >= WEAKEST else "fold"


net_cents = 0
for number in range(1, 1001):
    dealt = tc.deal("standard", cents=STAKES, seed=1, number=number)
    net_cents += dealt.act(cautious(dealt.hand, dealt.dealer)).net_cents or 0

expected_cents = 1000 * tc.odds("standard", cents=STAKES, strategy=cautious).round.mean_cents
print(f"Net over 1,000 rounds: {net_cents / 100:+.2f}.")
print(f"Expected: {float(expected_cents) / 100:+.2f}.")
