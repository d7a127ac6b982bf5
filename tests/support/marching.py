"""Problems whose interior marches on a GPU. Smaller meshes only ever reach the tiles."""

import random

from .accurate import PAIRS, deck_text, random_setup

# The columns that a strip of the march owns, and those that the tiles have on the mesh's two sides.
STRIP_AND_FRAME = {"exact": (117, 11), "fast": (117, 11), "heat": (116, 12)}
STRIP_AND_FRAME |= dict.fromkeys(["accurate", "axisymmetric"], (115, 12))
KINDS = list(STRIP_AND_FRAME)


def marching_problem(kind, seed, rows, strips=2, steps=4):
    """A deck, and its arguments. A seed's two digits choose the sides along y and along x.

    Between sides, the last strip is a sliver from one to three columns wide.
    """
    rng = random.Random(seed)
    x, y = PAIRS[seed % 10], PAIRS[seed // 10 % 10]
    if kind == "axisymmetric":
        y = ("reflect", "reflect" if "periodic" in y else y[1])
    strip, frame = STRIP_AND_FRAME[kind]
    states, keywords = random_setup(rng, (strips * strip + frame + 1 + seed % 3, rows), x, y, 0.5)
    keywords |= {"axisymmetric": 1, "y_gravity": 0} if kind == "axisymmetric" else {}
    deck = deck_text(states, keywords | {"end_step": steps})
    if kind in ("accurate", "axisymmetric"):
        return deck, []
    scheme = f"scheme=cloverleaf sealed_walls={seed % 2} conserve_energy={int(kind == 'heat')}"
    deck = deck.replace("scheme=accurate", scheme).replace("=inflow", "=outflow")
    return deck, ["--arithmetic=fast"] * (kind == "fast")
