"""The machinery that all features share. It imports no feature, and nothing from Discord."""
