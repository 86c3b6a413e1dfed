"""The part of matplotlib that the page has. It records calls; `web/plots/` draws them."""
