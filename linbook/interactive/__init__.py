"""How a figure gets its controls, with a kernel and without.

A figure is defined once, as an `Explorer`. In a notebook it shows as ipywidgets controls
(`live`); in the book build, as native inputs over precomputed SVG frames (`page`).
Python in the page has no matplotlib, and brings its own `panel`, `blank` and `explorer`.
"""

from linbook.interactive.controls import MAX_FRAMES, Choice, Slider
from linbook.interactive.explorer import Explorer
from linbook.interactive.frames import Frame
from linbook.interactive.panel import Panel
from linbook.interactive.theme import themed
from linbook.interactive.wrap import slider

__all__ = ["MAX_FRAMES", "Choice", "Explorer", "Frame", "Panel", "Slider", "slider", "themed"]
