"""Exact solutions of the Euler equations."""

import math


def bisect(function, low, high):
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if function(middle) < 0 else (low, middle)
    return low


def riemann_problem(left, right, gamma):
    """Density by x/t, from two gases that leave no vacuum: (density, velocity, pressure)."""
    power, mu = (gamma - 1) / (2 * gamma), (gamma - 1) / (gamma + 1)

    def sound(gas):
        return math.sqrt(gamma * gas[2] / gas[0])

    def kick(gas, pressure):
        """What the wave that brings a gas to a pressure adds to its velocity, along its way."""
        if pressure > gas[2]:
            return (pressure - gas[2]) * math.sqrt((1 - mu) / (gas[0] * (pressure + mu * gas[2])))
        return 2 * sound(gas) / (gamma - 1) * ((pressure / gas[2]) ** power - 1)

    def gap(logarithm):
        return right[1] - left[1] + sum(kick(gas, math.exp(logarithm)) for gas in (left, right))

    pressure = math.exp(bisect(gap, -100, 100))
    contact = right[1] + kick(right, pressure)

    def density(speed):
        gas, way = (right, 1) if speed > contact else (left, -1)
        speed = way * (speed - gas[1])
        if pressure > gas[2]:
            shocked = gas[0] * (pressure + mu * gas[2]) / (gas[2] + mu * pressure)
            return shocked if speed * (shocked - gas[0]) < kick(gas, pressure) * shocked else gas[0]
        tail = (pressure / gas[2]) ** power
        return gas[0] * min(max(1 - mu + mu * speed / sound(gas), tail), 1) ** (2 / (gamma - 1))

    return density


def sod_density(x, time):
    return riemann_problem((1, 0, 1), (0.125, 0, 0.1), 1.4)((x - 0.5) / time)


def noh_density(x, time):
    return 4 if x < time / 3 else 1


def smooth_wave(amplitude, x, time):
    """The density of gas that starts at rest as 1 + amplitude·sin 2πx, with a pressure of a third
    of its cube. At gamma = 3, u + c and u - c each obey Burgers' equation, and c is the density.
    It holds until the wave breaks, at a time of 1 / (2π·amplitude)."""

    def start(place):
        return 1 + amplitude * math.sin(math.tau * place)

    def sound(sign):
        return bisect(lambda c: c - start(x - sign * c * time), 1 - amplitude, 1 + amplitude)

    return (sound(1) + sound(-1)) / 2


def spherical_pulse(shape, radius, time):
    """Faint sound of speed 1, from still gas whose excess density is the even function `shape`."""
    return sum(r * shape(r) for r in (radius - time, radius + time)) / (2 * radius)


def behind_shock(mach, gamma=1.4):
    """The density, velocity and pressure behind a shock in still gas whose density and speed of
    sound are 1."""
    density = (gamma + 1) * mach**2 / ((gamma - 1) * mach**2 + 2)
    velocity = mach * (1 - 1 / density)
    return density, velocity, 1 / gamma + mach * velocity


def sedov_profile(gamma, dimensions=2, points=4000):
    """A cylindrical or spherical blast, from its centre out: radius, density and velocity, over the
    shock's radius, the density ahead of it, and its speed. This is Sedov's closed form, in
    V = u·t/r. The shock's radius is a power of the time, `growth`."""
    growth, slope = 2 / (dimensions + 2), 1 + dimensions * (gamma - 1) / 2
    at_centre, at_shock = growth / gamma, 2 * growth / (gamma + 1)
    inner = (gamma - 1) / (2 * (gamma - 1) + dimensions)
    outer = (gamma * inner / growth + dimensions * (2 - gamma) * growth / 2) / slope
    profile = []
    for k in range(1, points + 1):
        v = at_centre + (at_shock - at_centre) * (k / points) ** 8
        first = v / at_shock
        second = (k / points) ** 8
        third = (1 - slope * v) / (1 - slope * at_shock)
        fourth = (growth - v) / (growth - at_shock)
        radius = first**-growth * second**inner * third**-outer
        density = second ** (1 - 2 * inner) * (third ** (outer / growth) / fourth) ** (
            2 / (2 - gamma)
        )
        profile.append((radius, density * (gamma + 1) / (gamma - 1), v * radius / growth))
    return profile


def sedov_radius(energy, density, time, gamma, dimensions=2):
    """The shock's radius. The energy within a shock of radius 1 at time 1 fixes the constant."""
    growth, unit_volume = 2 / (dimensions + 2), {2: math.pi, 3: 4 / 3 * math.pi}[dimensions]
    inner, within = 0.0, 0.0
    for radius, relative_density, velocity in sedov_profile(gamma, dimensions):
        # Energy flows through a similarity surface only as the surface itself sweeps it up.
        v = velocity / radius
        kinetic = relative_density * (growth * velocity) ** 2 / 2
        internal = kinetic * (1 - v) / (gamma * v - 1) if gamma * v - 1 > 1e-12 else 0
        within += (kinetic + internal) * unit_volume * (radius**dimensions - inner**dimensions)
        inner = radius
    return (energy * time**2 / (density * within)) ** (growth / 2)
