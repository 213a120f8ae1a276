"""Tables as referees keep them. `csv_text` and `markdown` find grids, and `columns` makes tables of those."""
