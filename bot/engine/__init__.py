"""What features share. It names none of them, and has no Discord in it."""
