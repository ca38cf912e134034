"""Inference that knows no game: conditions, the solver, worlds, counting and sampling."""
