"""`/odds`: exact chances, with a button to share them. They never use a secret, so that is always safe."""
