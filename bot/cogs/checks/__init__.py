"""`/check`, `/save`, and `/call`, which asks several characters for a check or a save on one card."""
