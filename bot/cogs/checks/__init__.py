"""`/check`, `/save`, and `/call`, which asks several characters for one of them on one card."""
