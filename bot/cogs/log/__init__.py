"""`/log` and `/catchup`: reading and exporting the log, testing its dice, and what somebody has missed."""
