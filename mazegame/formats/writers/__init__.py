"""Turning levels into text, pictures and paper."""
