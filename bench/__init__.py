"""The benchmark, and the Discord stand-in that it shares with the tests."""
