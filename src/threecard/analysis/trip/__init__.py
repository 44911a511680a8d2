"""A bankroll's chances over many rounds."""
