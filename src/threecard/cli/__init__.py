"""The command line. Each command is a thin function over `api`."""
