"""The games in which each player improves one small hand: the exchange games and the passing games."""
