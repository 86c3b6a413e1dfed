"""A panel as a transparent picture, which the browser recolours for JupyterLab's dark theme."""

import struct
import zlib

import numpy as np

from linbook.interactive.panel import Panel

# Inverts black, white and the greys, and only lightens colours: inverted, red would turn into
# orange and blue into sky. The first two matrices make a mask from max(r, g, b) − min(r, g, b).
_DARK_FILTER = (
    '<feColorMatrix values="1 -1 0 0 0  0 1 -1 0 0  -1 0 1 0 0  0 0 0 0 1"/>'
    '<feColorMatrix values="0 0 0 0 0  0 0 0 0 0  0 0 0 0 0  -5 -5 -5 0 1.5" result="greys"/>'
    '<feColorMatrix in="SourceGraphic" '
    'values="0 -.96 0 0 1.03  0 -.96 0 0 1.03  0 -.96 0 0 1.03  0 0 0 0 1"/>'
    '<feComposite in2="greys" operator="in" result="inverted"/>'
    '<feColorMatrix in="SourceGraphic" '
    'values=".95 0 0 0 .12  0 .95 0 0 .12  0 0 .95 0 .12  0 0 0 1 0" result="lightened"/>'
    '<feComposite in="inverted" in2="lightened" operator="atop"/>'
)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(panel: Panel) -> bytes:
    """The panel's canvas as it stands. Pillow would take over twice as long, filtering the rows."""
    pixels = np.asarray(panel.canvas.buffer_rgba())
    height, width, _ = pixels.shape
    rows = np.zeros((height, 1 + 4 * width), np.uint8)  # a leading 0 says "not filtered"
    rows[:, 1:] = pixels.reshape(height, -1)
    return (
        b"\x89PNG\r\n\x1a\n"
        + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))  # 8-bit RGBA
        + _chunk(b"IDAT", zlib.compress(rows.data, 1))
        + _chunk(b"IEND", b"")
    )


def theme_html(name: str) -> str:
    """Makes the pictures within class `name` follow the theme. Other front ends get white paper.

    Each output needs a name of its own, as a filter does not work from within a hidden one.
    """
    return (
        f'<svg width="0" height="0" style="position: absolute" aria-hidden="true">'
        f'<filter id="{name}" color-interpolation-filters="sRGB">{_DARK_FILTER}</filter></svg>'
        f"<style>.{name} img {{ background: white }}"
        f'[data-jp-theme-light="false"] .{name} img '
        f"{{ background: none !important; filter: url(#{name}) }}</style>"
    )
