"""Logs kept by hand: one lawful ask, book or claim may be missing, and the solver chooses which."""
