#!/usr/bin/env python3
"""Starts clover-accept from a checkout or a `make install`, where the package lies beside this."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "python"))

from clover_leaf.accepting.command import main

sys.exit(main())
