"""The one grammar of typed moves, for a file and for the prompt. `formats/sentences` is its way in."""
