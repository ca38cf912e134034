"""Results as people read them. Each is laid out once, for the terminal, `str()` and a notebook alike."""
