"""`/check` and `/save`."""
