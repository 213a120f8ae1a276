"""`/party` and `/hire`: who is in the party, its marching order, and taking on retainers."""
