"""Terrain across a level: `course` and `tails` find its line, and `stage` adds it."""
