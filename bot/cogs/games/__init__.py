"""`/game`: starting a game, its referees, its channels and its defaults."""
