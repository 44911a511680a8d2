"""Exact figures. Each step uses only those before it:

count    `counting` gives the deals behind each outcome, for every spot. It knows no pay or stake
choose   `decision` values each action in each spot, and `policies` makes any strategy a table
price    `pricing` counts the deals under a policy, and settles each outcome once

To see how deals are counted, start with `plain`. The counters in `fast` only give its answers
sooner. `lookup/__init__.py` defines the words that they use, such as grade, cell, column and view.
`analysis.odds` then describes the result.
"""
