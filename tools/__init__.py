"""Programs that build parts of the project. None is needed to run it."""
