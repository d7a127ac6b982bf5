"""The tables of docs/verification.md: what is measured, and what each scheme must give."""

from decimal import Decimal

from . import balances, harsh_flows, pitfalls, round_flows, shocks, smooth_flows
from .package import rayleigh_taylor
from .verification import ACCURATE, order

# A row is a name, a function of the scheme, and a figure for each of `SCHEMES`.
FIGURES = [
    ("Vortex, 64²: error", lambda s: smooth_flows.vortex_error(s, 64), "1.5e-3 1.5e-3 4.4e-4"),
    ("Vortex, 256²: error", lambda s: smooth_flows.vortex_error(s, 256), "3.8e-4 3.8e-4 2.5e-5"),
    (
        "Vortex, 128² to 256²: order",
        lambda s: order(smooth_flows.vortex_error, s, 256),
        "1.0 1.0 2.0",
    ),
    ("Plane wave: order", lambda s: order(smooth_flows.plane_wave_error, s, 128), "2.0 2.0 2.0"),
    (
        "Oblique sound wave: order",
        lambda s: order(smooth_flows.sound_wave_error, s, 128),
        "2.0 2.0 2.0",
    ),
    (
        "Gresho, Mach 0.1: energy kept",
        lambda s: smooth_flows.gresho_energy_kept(s, 0.1),
        "0.982 0.982 0.982",
    ),
    (
        "Gresho, Mach 0.01: energy kept",
        lambda s: smooth_flows.gresho_energy_kept(s, 0.01),
        "0.982 0.982 0.982",
    ),
    (
        "Gresho, Mach 0.001: energy kept",
        lambda s: smooth_flows.gresho_energy_kept(s, 0.001),
        "0.982 0.982 0.982",
    ),
    ("McNally's mode, 128²", lambda s: smooth_flows.mcnally_mode(s, 128), "0.137 0.137 0.139"),
    ("McNally's mode, 256²", lambda s: smooth_flows.mcnally_mode(s, 256), "0.1454 0.1453 0.1461"),
    (
        "Rayleigh-Taylor growth rate",
        lambda s: rayleigh_taylor.growth_rate(64, s),
        "0.895 0.895 0.895",
    ),
    (
        "Sod, 200 cells: error",
        lambda s: shocks.tube(s, shocks.SOD, 200).error,
        "2.7e-3 2.6e-3 2.7e-3",
    ),
    (
        "Sod along y, 400: error",
        lambda s: shocks.tube(s, shocks.SOD, 400, "y").error,
        "1.7e-3 1.5e-3 1.4e-3",
    ),
    (
        "Toro's 123, 200: error",
        lambda s: shocks.tube(s, shocks.TORO_123, 200).error,
        "6.8e-3 6.7e-3 5.8e-3",
    ),
    (
        "Colliding streams, 200: error",
        lambda s: shocks.tube(s, shocks.STREAMS, 200).error,
        "0.171 0.119 0.034",
    ),
    (
        "LeBlanc, 360: error",
        lambda s: shocks.tube(s, shocks.LEBLANC, 360).error,
        "1.0e-3 1.2e-3 1.4e-3",
    ),
    ("Noh, 400: density, for 4", lambda s: shocks.noh(s).plateau, "4.20 4.00 4.00"),
    ("Noh: shock, for 0.2", lambda s: shocks.noh(s).shock, "0.190 0.200 0.200"),
    ("Noh at density 1e-24: peak", lambda s: shocks.noh(s, 1e-24).peak, "8.6 5.5 4.0"),
    ("Sedov, 100²: error in radius", lambda s: shocks.sedov(s).error, "0.028 0.011 0.011"),
    ("Sedov: spread of radii", lambda s: shocks.sedov(s).asymmetry, "0.002 0.021 0.009"),
    ("Sedov: energy lost", lambda s: shocks.sedov(s).energy_lost, "0.13 <1e-14 <1e-14"),
    ("Closed box: drift in mass", lambda s: balances.closed_box(s).mass, "<1e-14 <1e-14 <1e-14"),
    ("Closed box: drift in energy", lambda s: balances.closed_box(s).energy, "0.021 <1e-14 <1e-14"),
    ("Bubble at rest: speed", balances.bubble_speed, "0 0 0"),
    ("Hydrostatic column: speed", lambda s: balances.column_speed(s, -1), "<1e-13 <1e-13 <1e-13"),
    ("The same without gravity", lambda s: balances.column_speed(s, 0), "0.12 0.12 0.12"),
]

# For the accurate scheme alone. A row is a name, a function, the right answer, and the figure.
PITFALLS = [
    ("Long cells: energy gained", pitfalls.energy_gained_on_long_cells, "0", "<1e-14"),
    ("Atmosphere at t = 200: speed", pitfalls.atmosphere_speed, "near 0", "<0.002"),
    (
        "Blocked inlet: density",
        pitfalls.blocked_inlet_density,
        f"{pitfalls.exact_inlet_density():.4f}",
        "0.3487",
    ),
    ("Mach 1.05 shock: overshoot", lambda: pitfalls.overshoot(1), "0", "<5e-4"),
    ("The same with quarter steps", lambda: pitfalls.overshoot(0.25), "0", "<5e-4"),
    ("Mach 1.6 shock: stripes", pitfalls.stripes, "about 1e-6", "<2e-6"),
    (
        "Mach 2000 jet: inlet's error",
        lambda: harsh_flows.fast_jet(ACCURATE).inlet_error,
        "0",
        "<1e-13",
    ),
    ("That jet: least energy", lambda: harsh_flows.fast_jet(ACCURATE).least_energy, ">0", ">0"),
    ("200 random decks: breakdowns", lambda: harsh_flows.breakdowns(ACCURATE, 200), "0", "0"),
]
AXISYMMETRIC = [
    ("Pulse, 48 to 96 rows: order", lambda: round_flows.pulse_order(96), "2", "1.9"),
    ("Pulse, 96 to 192 rows: order", lambda: round_flows.pulse_order(192), "2", "2.0"),
    ("Sedov: radius on the axis", lambda: round_flows.sedov().shocks["axis"], "1", "1.009"),
    ("Sedov: on the diagonal", lambda: round_flows.sedov().shocks["diagonal"], "1", "1.000"),
    ("Sedov: on the equator", lambda: round_flows.sedov().shocks["equator"], "1", "1.005"),
    ("Sedov: drift in mass", lambda: round_flows.sedov().mass_drift, "0", "<1e-14"),
    ("Sedov: drift in energy", lambda: round_flows.sedov().energy_drift, "0", "<1e-14"),
    (
        "Mach disk: diameters away",
        lambda: round_flows.sonic_jet().disks.mean(),
        f"{round_flows.MEASURED_MACH_DISK:.2f}",
        "2.0",
    ),
]


def agrees(found, figure):
    """A figure is a bound, an exact zero, or a number that holds to its last digit."""
    if figure[0] in "<>":
        return abs(found) < float(figure[1:]) if figure[0] == "<" else found > float(figure[1:])
    last_digit = 10.0 ** Decimal(figure).as_tuple().exponent if figure != "0" else 0
    return abs(found - float(figure)) <= last_digit / 2
