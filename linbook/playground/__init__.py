"""The softmax playground: gradient descent on the reader's own points.

It alone of the figures computes in the browser. `scene` says what it offers, `plots` and `markup`
write its opening frame, and `static/playground.js` moves that frame, on the page and in a notebook
alike. That script is bundled from `booktools/web/playground/`.
"""

from linbook.playground.display import Playground, playground

__all__ = ["Playground", "playground"]
