"""`/rules`: a game's own settings and tables."""
