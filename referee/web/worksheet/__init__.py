"""The worksheet: puzzles on paper. The page has no script."""
