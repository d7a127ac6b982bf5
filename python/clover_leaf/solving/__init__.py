"""The solver, through the C library."""
