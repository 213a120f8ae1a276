"""What cards are made of, and the parts of them that features share. A card only words a result."""
