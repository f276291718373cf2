"""One drawing of a level, as SVG, PNG or PDF."""
