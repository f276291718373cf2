"""Turning files and in-memory grids into levels, and levels back into text."""
