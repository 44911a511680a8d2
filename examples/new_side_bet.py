"""This invents a side bet, designs its pays for an edge of 4% to 5%, and writes its report."""

import threecard as tc

LINES = [
    {"name": "Three sevens", "when": "player.count('7') == 3", "pays": "200 to 1"},
    {"name": "Two sevens", "when": "player.count('7') == 2", "pays": "20 to 1"},
    {"name": "One seven", "when": "player.count('7') == 1", "pays": "2 to 1"},
]

draft = tc.Rules.load("standard", set={"bets.sevens": {"title": "Lucky Sevens", "lines": LINES}})
best = tc.design(draft, "sevens", edge=(4, 5)).paytables[0]
rules = draft.change(pays={"sevens": best.pays})
tc.report(rules, "sevens.html", cents={"sevens": 100}, rounds=1_000_000)
print(f"Lucky Sevens at {best.pays} has a house edge of {float(best.house_edge):.2%}.")
print("Its report is in sevens.html.")
