"""Problems whose interior marches on a GPU. Smaller meshes only ever reach the tiles."""

import random

from .accurate import PAIRS, deck_text, random_setup

# The columns that a step reads around its own. A strip of the march has 128 with them, and the
# tiles on the mesh's two sides have that many between them.
RIMS = {"exact": 11, "fast": 11, "heat": 12, "accurate": 13, "axisymmetric": 13}
KINDS = list(RIMS)


def marching_problem(kind, seed, rows, strips=2, steps=4):
    """A deck, and its arguments. A seed's two digits choose the sides along y and along x.

    Between sides, the last strip is a sliver from one to three columns wide.
    """
    rng = random.Random(seed)
    x, y = PAIRS[seed % 10], PAIRS[seed // 10 % 10]
    if kind == "axisymmetric":
        y = ("reflect", "reflect" if "periodic" in y else y[1])
    strip, frame = 128 - RIMS[kind], RIMS[kind]
    states, keywords = random_setup(rng, (strips * strip + frame + 1 + seed % 3, rows), x, y, 0.5)
    keywords |= {"axisymmetric": 1, "y_gravity": 0} if kind == "axisymmetric" else {}
    deck = deck_text(states, keywords | {"end_step": steps})
    if kind in ("accurate", "axisymmetric"):
        return deck, []
    scheme = f"scheme=cloverleaf sealed_walls={seed % 2} conserve_energy={int(kind == 'heat')}"
    deck = deck.replace("scheme=accurate", scheme).replace("=inflow", "=outflow")
    return deck, ["--arithmetic=fast"] * (kind == "fast")
