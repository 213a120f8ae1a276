"""Chances as bars of text."""

from fractions import Fraction

_WIDTH = 10


def percent(chance: Fraction | float) -> str:
    """Format a chance as a percentage, never rounding an uncertain one to 0% or 100%."""
    if chance in (0, 1):
        return "100%" if chance else "0%"
    shown = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(shown, shown)


def bar(chance: Fraction | float, label: str) -> str:
    """Draw a chance as a labelled bar, which is empty or full only if the chance is exactly 0 or 1."""
    filled = round(chance * _WIDTH)
    if 0 < chance < 1:
        filled = min(max(filled, 1), _WIDTH - 1)
    return f"`{'█' * filled}{'░' * (_WIDTH - filled)} {percent(chance):>6}` {label}"
