"""What cards are made of, and the parts that features share. A card words a result and decides nothing."""
