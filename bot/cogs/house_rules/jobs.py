"""What runs in the worker."""

from readers.plans import plan_file


def prepare() -> None:
    """Load the readers now, so that the first upload's time limit does not pay for them."""
    plan_file({}, "warm.md", b"- a")
