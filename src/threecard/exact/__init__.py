"""Exact figures. Each step uses only those before it:

count     `counting` gives the deals behind each outcome, for every spot. No pay or stake is involved
choose    `decision` values each action in each spot, and `policies` makes any strategy a table of choices
price     `pricing` counts the deals under a policy, and settles each outcome once

`analysis.odds` then describes the result.
"""
