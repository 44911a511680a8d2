"""The engine version. A seed repeats a simulation only within one version."""

VERSION = "2.0.0"
