"""Set-up, and the pictures and pages that are made from the code."""
