"""Pictures of upright markers, traced ray by ray through a lens of any distortion."""

import math
from functools import cache

import cv2
import numpy as np

from bdi_agent.robot.markers import draw_marker
from bdi_agent.robot.sections import Markers

MARKERS = Markers(size=0.15)
_FINE = 2


@cache
def _rays(width, height, focal, model, coefficients):
    """For each fine pixel, its ray in the optical frame."""
    u, v = np.meshgrid(np.arange(width * _FINE), np.arange(height * _FINE))
    x = ((u + 0.5) / _FINE - 0.5 - width / 2) / focal
    y = ((v + 0.5) / _FINE - 0.5 - height / 2) / focal
    r = np.linspace(0, 3, 3000)
    k = (*coefficients, *[0.0] * 8)
    if model == "equidistant":
        t = np.arctan(r)
        bent = t * (1 + k[0] * t**2 + k[1] * t**4 + k[2] * t**6 + k[3] * t**8)
    else:
        bent = r * (1 + k[0] * r**2 + k[1] * r**4 + k[4] * r**6) / (1 + k[5] * r**2)
    seen = np.maximum(np.hypot(x, y), 1e-9)
    scale = np.interp(seen, np.maximum.accumulate(bent), r) / seen
    return x * scale, y * scale


def picture(markers, camera, size=(320, 240), focal=260.0, model="plumb_bob", coefficients=()):
    """`markers` maps ids to (x, y, z, the way it faces); `camera` is level, at (x, y, z, yaw)."""
    right, down = _rays(*size, focal, model, tuple(coefficients))
    light = np.full(right.shape, 0.35)
    for number, (x, y, z, facing) in markers.items():
        at = complex(x - camera[0], y - camera[1]) * np.exp(-1j * camera[3])
        normal = np.exp(1j * (facing - camera[3]))
        if at.real < 0.1 or (at * normal.conjugate()).real >= 0:
            continue
        rays = 1 - 1j * right
        depth = (at * normal.conjugate()).real / np.minimum((rays * normal.conjugate()).real, -1e-9)
        across = ((depth * rays - at) * normal.conjugate()).imag / MARKERS.size * 6 + 4
        below = (z - camera[2] + depth * down) / MARKERS.size * 6 + 4
        on_it = (abs(across - 4) < 4) & (abs(below - 4) < 4)
        cells = np.pad(draw_marker(MARKERS, number, 6), 1, constant_values=255) / 255 * 0.8 + 0.02
        light[on_it] = cells[below[on_it].astype(int), across[on_it].astype(int)]
    light = cv2.resize(light, size, interpolation=cv2.INTER_AREA)
    return np.round(255 * light ** (1 / 2.2)).astype(np.uint8)


def facing(x, y, z, camera):
    """A marker there that is turned a little off the camera."""
    return x, y, z, math.atan2(camera[1] - y, camera[0] - x) + 0.3
