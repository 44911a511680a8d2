"""The compiled dealers. They are optional, and `sim.plain` is their twin."""
