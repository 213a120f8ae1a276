"""Results as cards. A card turns facts into words and decides nothing."""
