"""Draws a maze as rows of coloured text. It knows nothing of Textual.

A `Scene` says what there is to show, a `Camera` says how large and which part, and `draw` turns the
two into rows of text in the colours of a `Look`.
"""
