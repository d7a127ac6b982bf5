"""clover-accept: a deck on every node, under Slurm."""
