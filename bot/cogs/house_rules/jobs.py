"""What runs in the worker."""

from config.plans import plan_import


def prepare() -> None:
    """Load the readers now, so that the first upload's time limit does not pay for them."""
    plan_import({}, "warm.csv", b"1,a")
