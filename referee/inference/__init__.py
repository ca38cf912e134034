"""Which worlds are left: tracing, the solver, counting and sampling."""
