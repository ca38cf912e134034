"""The asking games: Authors, Go Fish, Literature and their variants."""
