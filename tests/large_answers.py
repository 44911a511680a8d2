"""Prints every command's answer at stakes whose sums pass 32 bits.

`test_large_numbers.py` runs it here and under Pyodide, where NumPy's own integers have 32 bits.
"""

import json

import threecard as tc

MARK = "ANSWERS:"
MILLION = 100_000_000  # cents
BOTH = {"ante": MILLION, "pair-plus": MILLION}
SHOE = "standard | decks=8"


def answers(folder):
    log = folder / "log.csv"
    seat = {"player": "As Ks Qs", "action": "play", "cents": BOTH}
    results = {
        "odds": tc.odds(cents=BOTH | {"six-card": MILLION}),
        "odds, a card up": tc.odds("ultimate", cents=BOTH),
        "odds, a shoe": tc.odds(f"{SHOE} | exposed=1", cents=BOTH),
        "odds, a score": tc.odds("rummy", cents={"ante": MILLION}, strategy="always"),
        "odds, a board": tc.odds("millionaire", cents={"ante": MILLION, "millionaire": 500}),
        "compare": tc.compare(["standard", "original"], cents=BOTH),
        "hand": tc.hand(SHOE, "Q-6-4", cents=BOTH),
        "settle": tc.settle_table("standard", dealer="2c 3d 9h", seats=[seat]),
        "deal": tc.deal(SHOE, cents=BOTH, seed=1).act("play"),
        "simulate": tc.simulate(cents=BOTH, rounds=30_000, seed=1, compare="mimic", log=log),
        "simulate, a shoe": tc.simulate(SHOE, cents=BOTH, rounds=30_000, seed=1),
        "audit": tc.audit("standard", log),
        "risk": tc.risk(cents=BOTH, rounds=180, max_bust=0.05, rebate=0.2, comps=0.25),
        "luck": tc.luck(cents=BOTH, rounds=180, net_cents=-50 * MILLION),
        "house": tc.house(seats=6, cents=BOTH, deals=50_000, win_cents=100 * MILLION),
        "house, a shoe": tc.house(SHOE, seats=2, cents=BOTH, deals=20_000, rounds=50),
        "house, a jackpot": tc.house(seats=3, cents=BOTH | {"progressive": 100}, deals=20_000),
        "design": tc.design("standard", "pair-plus", edge="2..4", cents={"pair-plus": MILLION}),
        "coupon": tc.coupon("standard", "match-play", face_cents=MILLION),
    }
    found = {name: result.to_dict() for name, result in results.items()}
    for answer in found.values():
        answer.pop("seconds", None)
    tc.report("standard", folder / "report.html", cents=BOTH, rounds=20_000)
    return found | {"report": (folder / "report.html").read_text(encoding="utf-8")}


def test_print_the_answers(tmp_path, capsys):
    with capsys.disabled():
        print(f"\n{MARK}{json.dumps(answers(tmp_path))}")
