"""`/riddle`: a toy feature that follows the recipe in docs/architecture.md."""
