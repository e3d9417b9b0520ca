"""The command line: options in, paths out. Heavy imports stay inside the commands."""

import gc
import sys

from booklet.cli import extras, making, output, scenarios, stacking, tables
from booklet.cli.app import app
from booklet.errors import UserError
from booklet.jobs import interrupts, tuning

__all__ = ["app", "extras", "main", "making", "scenarios", "stacking", "tables"]

BAD_INPUT = 2  # the exit status


def main() -> None:
    """Run the command that was typed. A user's mistake is told without a traceback."""
    tuning.tune_process()
    try:
        with interrupts.tidy_on_termination(), output.checked():
            app(prog_name="booklet")
    except UserError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    finally:
        gc.freeze()  # sweeping on the way out would waste time
