"""Everything that plays over the network: people at a terminal, and bots."""
