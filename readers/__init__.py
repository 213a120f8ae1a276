"""Readers of the documents that referees upload: dungeon keys, tables and house-rules files."""
