"""`python -m threecard`."""

from threecard.cli.main import main

main()
