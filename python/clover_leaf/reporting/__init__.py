"""What the tools share: reading the solver's reports, and writing tables and pages."""
