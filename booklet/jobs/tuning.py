"""Settings for a process that is all ours: the command's, or a worker's, but never a script's."""

import gc
import os

OBJECTS_A_SWEEP = 50_000


def tune_process() -> None:
    """Call it before numpy is imported."""
    # Imports and tables make many objects and little garbage, so sweeping often wastes time.
    gc.set_threshold(OBJECTS_A_SWEEP)
    # Our arrays are too small to share among threads, which would only spin while they wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
