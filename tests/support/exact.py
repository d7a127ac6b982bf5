"""Exact solutions of the Euler equations."""

import math


def bisect(function, low, high):
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if function(middle) < 0 else (low, middle)
    return low


def shock_tube(left, right, gamma):
    """Density by x/t, from two gases at rest: (density, pressure), the left's the higher."""
    (left_density, left_pressure), (right_density, right_pressure) = left, right
    left_sound = math.sqrt(gamma * left_pressure / left_density)
    power, mu = (gamma - 1) / (2 * gamma), (gamma - 1) / (gamma + 1)

    def behind_rarefaction(pressure):
        return 2 * left_sound / (gamma - 1) * (1 - (pressure / left_pressure) ** power)

    def behind_shock(pressure):
        return (pressure - right_pressure) * math.sqrt(
            (1 - mu) / (right_density * (pressure + mu * right_pressure))
        )

    pressure = bisect(
        lambda p: behind_shock(p) - behind_rarefaction(p), right_pressure, left_pressure
    )
    velocity = behind_shock(pressure)
    shocked = right_density * (pressure + mu * right_pressure) / (right_pressure + mu * pressure)
    shock_speed = velocity * shocked / (shocked - right_density)
    tail = velocity - left_sound * (pressure / left_pressure) ** power

    def density(speed):
        if speed > velocity:
            return right_density if speed > shock_speed else shocked
        sound = (1 - mu) * left_sound - mu * min(max(speed, -left_sound), tail)
        return left_density * (sound / left_sound) ** (2 / (gamma - 1))

    return density


def smooth_wave(amplitude, x, time):
    """The density of gas that starts at rest as 1 + amplitude·sin 2πx, with a pressure of a third
    of its cube. At gamma = 3, u + c and u - c each obey Burgers' equation, and c is the density.
    It holds until the wave breaks, at a time of 1 / (2π·amplitude)."""

    def start(place):
        return 1 + amplitude * math.sin(math.tau * place)

    def sound(sign):
        return bisect(lambda c: c - start(x - sign * c * time), 1 - amplitude, 1 + amplitude)

    return (sound(1) + sound(-1)) / 2


def vortex(x, y, gamma):
    """The density and velocity of the steady isentropic vortex of strength 5."""
    spin = 5 / math.tau * math.exp((1 - x * x - y * y) / 2)
    return (1 - (gamma - 1) / (2 * gamma) * spin**2) ** (1 / (gamma - 1)), -spin * y, spin * x


def sedov_profile(gamma, points=4000):
    """A cylindrical blast, from its centre out: radius, density and velocity, over the shock's
    radius, the density ahead of it, and its speed. This is Sedov's closed form, in V = u·t/r."""
    at_centre, at_shock = 1 / (2 * gamma), 1 / (gamma + 1)
    profile = []
    for k in range(1, points + 1):
        v = at_centre + (at_shock - at_centre) * (k / points) ** 8
        first = v / at_shock
        second = (k / points) ** 8
        third = (1 - gamma * v) / (1 - gamma * at_shock)
        fourth = (1 - 2 * v) / (1 - 2 * at_shock)
        radius = first**-0.5 * second ** ((gamma - 1) / (2 * gamma)) * third**-0.5
        density = second ** (1 / gamma) * third ** (2 / (2 - gamma)) * fourth ** (-2 / (2 - gamma))
        profile.append((radius, density * (gamma + 1) / (gamma - 1), 2 * v * radius))
    return profile


def sedov_radius(energy, density, time, gamma):
    """The shock's radius. The energy within a shock of radius 1 at time 1 fixes the constant."""
    inner, within = 0.0, 0.0
    for radius, relative_density, velocity in sedov_profile(gamma):
        # Energy flows through a similarity surface only as the surface itself sweeps it up.
        v = velocity / (2 * radius)
        kinetic = relative_density * (velocity / 2) ** 2 / 2
        internal = kinetic * (1 - 2 * v) / (2 * gamma * v - 1) if 2 * gamma * v - 1 > 1e-12 else 0
        within += (kinetic + internal) * math.pi * (radius**2 - inner**2)
        inner = radius
    return (energy * time**2 / (density * within)) ** 0.25
