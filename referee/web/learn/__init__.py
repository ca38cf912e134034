"""The course and a game's own puzzles, as a page: offline in one file, or from the server."""
