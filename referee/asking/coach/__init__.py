"""The coach: where the cards probably lie, given why people ask, and what each move is worth."""
