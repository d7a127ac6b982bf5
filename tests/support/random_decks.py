"""Seeded random problems, and random ways to share them out."""

import random
import re
from dataclasses import dataclass
from itertools import product
from math import prod

REGIMES = ["mild", "cold", "mild", "near vacuum", "mild", "hypersonic", "cold"]
# Seeds whose meshes can be cut both ways, and whose steps are long enough to cross the cuts.
LIVELY = {"mild": 9, "near vacuum": 10, "hypersonic": 12, "cold": 27}


@dataclass
class Problem:
    deck: str
    cells: tuple[int, int]
    random: random.Random
    halo_depth: int = 6

    def cut(self, most_ranks):
        """As many ranks as the mesh can use, and the argument for a random decomposition."""
        most = [range(1, max(cells // self.halo_depth, 1) + 1) for cells in self.cells]
        fits = [(x, y) for x, y in product(*most) if x * y <= most_ranks]
        ranks = max(map(prod, fits))
        x, y = self.random.choice([parts for parts in fits if prod(parts) == ranks])
        return ranks, f"--decomposition={x}x{y}"

    def shared_out(self, most_ranks, schedule):
        """The ranks, and arguments for a random decomposition, blocks and overlap."""
        ranks, decomposition = self.cut(most_ranks)
        return ranks, [
            f"--schedule={schedule}",
            decomposition,
            *self.blocks(),
            *self.overlap(schedule),
        ]

    def overlap(self, schedule):
        """Arguments that mostly split a fused step around its exchange."""
        return [f"--overlap={self.random.choice(['true', 'true', 'false'])}"] * (
            schedule == "fused"
        )

    def blocks(self):
        width, height = (self.random.choice([1, 2, 3, 7, 8, 13, 40]) for _ in range(2))
        return [f"--block={width}x{height}"]


def random_gas(rng, regime):
    """Density, energy and the fastest flow. A regime's extreme states meet ordinary ones."""
    density, energy = rng.uniform(0.2, 3), rng.uniform(0.5, 4)
    return {
        "mild": (density, energy, 1),
        "cold": (density, 0, 1),
        "near vacuum": (density * 10 ** -rng.uniform(3, 9), energy, 1),
        "hypersonic": (density, energy / 300, 8),
    }[regime]


def random_state(rng, number, size, regime):
    density, energy, speed = random_gas(rng, regime if number % 2 else "mild")
    words = [f"state {number} density={density:.3g} energy={energy:.3g}"]
    words += [f"{axis}vel={rng.uniform(-speed, speed):.3}" for axis in "xy" if rng.random() < 0.6]
    if number > 1:
        words.append(f"geometry={rng.choice(['rectangle', 'rectangle', 'circle', 'point'])}")
        words.append(f"radius={rng.uniform(0.1, 0.5) * max(size):.4}")
        for axis, length in zip("xy", size, strict=True):
            low = rng.uniform(-0.2, 0.8) * length
            words.append(f"{axis}min={low:.4} {axis}max={low + rng.uniform(0.1, 0.7) * length:.4}")
    return " ".join(words)


def random_problem(seed):
    """The first seeds take every mesh up to 3x3. The rest favour thin meshes and thin parts."""
    rng = random.Random(seed)
    if seed < 9:
        cells = (1 + seed % 3, 1 + seed // 3)
    else:
        ranges = [(1, 5), (12, 14), (12, 40), (12, 40), (40, 140)]
        cells = tuple(rng.randint(*rng.choice(ranges)) for _ in range(2))
    size = [count * rng.uniform(0.1, 0.3) for count in cells]
    regime = REGIMES[seed % len(REGIMES)]
    lines = [random_state(rng, number, size, regime) for number in range(1, rng.randint(3, 7))]
    lines += [
        f"x_cells={cells[0]} y_cells={cells[1]} xmax={size[0]:.4} ymax={size[1]:.4}",
        f"initial_timestep={rng.choice([0.002, 1])} end_step={rng.randint(1, 14)}",
        f"summary_frequency=3 sealed_walls={int(rng.random() < 0.2)}",
        f"gamma={rng.choice([1.4, 1.4, 1.667])}",
    ]
    return Problem("\n".join(["*clover", *lines, "*endclover\n"]), cells, rng)


def random_open_problem(seed):
    """A random problem with random sides, and mostly with gravity or conserved energy."""
    problem = random_problem(seed)
    rng, words = problem.random, []
    for axis, ends in [("x", ["left", "right"]), ("y", ["bottom", "top"])]:
        if rng.random() < 0.45:
            words.append(f"{axis}_boundary=periodic")
        else:
            words += [f"{end}_boundary={rng.choice(['reflect', 'outflow'])}" for end in ends]
        words.append(f"{axis}_gravity={rng.choice([0, rng.uniform(-1, 1)]):.3f}")
    if rng.random() < 0.6:
        words.append("conserve_energy")
        problem.halo_depth = 7
    problem.deck = problem.deck.replace("*endclover", " ".join(words) + "\n*endclover")
    return problem


def random_traced_problem(seed):
    """A random open problem that runs for longer, with anything from one tracer to thousands."""
    problem = random_open_problem(seed)
    rng = problem.random
    lattice = [rng.choice([1, rng.randint(2, 30), rng.randint(30, 120)]) for _ in "xy"]
    words = f"x_tracers={lattice[0]} y_tracers={lattice[1]} end_time=999"
    steps = f"end_step={rng.randint(20, 80)}"
    problem.deck = re.sub(r"end_step=\d+", f"{steps} {words}", problem.deck)
    return problem
