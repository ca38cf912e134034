"""Cards, decks, the log, and the rules and presets as data."""
