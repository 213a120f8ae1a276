"""`/log`: paging through the log, exporting it, and testing its dice for fairness."""
