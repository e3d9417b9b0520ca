"""Cuts a figure's rough outlines into a woodcut. Start reading at `cutter.py`."""
