"""The games: presets as data, and one replay for each family."""
