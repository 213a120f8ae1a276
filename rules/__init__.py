"""The game itself. Everything here is pure and immutable; the caller supplies the dice."""
