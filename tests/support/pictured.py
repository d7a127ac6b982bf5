"""What pictures show, worked out from a run's fields. Rows are from the bottom."""

import numpy as np


def spacings(used):
    return [(used[f"{axis}max"] - used[f"{axis}min"]) / used[f"{axis}_cells"] for axis in "xy"]


def on_cells(nodes):
    return (nodes[:-1, :-1] + nodes[:-1, 1:] + nodes[1:, :-1] + nodes[1:, 1:]) / 4


def slope(values, axis, spacing, is_periodic):
    if is_periodic:
        return (np.roll(values, -1, axis) - np.roll(values, 1, axis)) / (2 * spacing)
    return np.gradient(values, spacing, axis=axis)


def whole(fields, used):
    """The fields on both sides of any axis of symmetry."""
    fields = {name: np.array(fields[name]) for name in ("density", "energy", "xvel", "yvel")}
    if not used["axisymmetric"]:
        return fields
    below = {name: fields[name][::-1] for name in ("density", "energy")}
    below |= {"xvel": fields["xvel"][:0:-1], "yvel": -fields["yvel"][:0:-1]}
    return {name: np.vstack([below[name], fields[name]]) for name in fields}


def pictured(name, fields, used):
    """`used` are the settings of the run's report."""
    fields, (dx, dy), gamma = whole(fields, used), spacings(used), used["gamma"]
    density, u, v = fields["density"], fields["xvel"], fields["yvel"]
    if name == "schlieren":
        along_x = slope(density, 1, dx, used["left_boundary"] == "periodic")
        return np.hypot(along_x, slope(density, 0, dy, used["top_boundary"] == "periodic"))
    if name == "vorticity":
        dv, du = np.diff(v, axis=1) / dx, np.diff(u, axis=0) / dy
        return (dv[:-1] + dv[1:] - du[:, :-1] - du[:, 1:]) / 2
    if name == "mach":
        return np.hypot(on_cells(u), on_cells(v)) / np.sqrt(gamma * (gamma - 1) * fields["energy"])
    return on_cells(fields[name]) if name.endswith("vel") else fields[name]
