"""Mending: the likeliest slips of a log that is impossible, or in doubt."""
