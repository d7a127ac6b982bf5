"""clover-compare: runs side by side."""
