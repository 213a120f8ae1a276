"""`/help`, put together from what each feature says about itself."""
