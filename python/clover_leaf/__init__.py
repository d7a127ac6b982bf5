"""CloverLeaf from Python. The tools must import with nothing but the standard library."""
