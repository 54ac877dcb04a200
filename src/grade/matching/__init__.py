"""Finds work whose code closely matches a classmate's, or this project's own. It never changes a score."""
