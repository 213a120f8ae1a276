"""Settings from the environment, the shipped tables and the house-rules format."""
