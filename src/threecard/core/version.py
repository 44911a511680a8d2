"""The engine version. A seed repeats a simulation only within one version."""

VERSION = "1.2.0"
