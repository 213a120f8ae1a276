"""One package for each feature. bot/features.py lists them, and docs/architecture.md has a recipe."""
