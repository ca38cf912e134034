"""Practice games: one person, some bots, and a coach who sees only that person's cards."""
