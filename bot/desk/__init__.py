"""The way in and out: every interaction is admitted, run and answered here, with one error path."""
