"""Reading a referee's key, from Markdown or from text copied out of a PDF. docs/keys.md has the format."""
