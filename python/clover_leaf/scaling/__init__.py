"""clover-scale: strong and weak scaling studies."""
