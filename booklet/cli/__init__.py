"""The command line: options in, paths out. Heavy imports stay inside the commands."""

import sys

from booklet.cli import extras, making, stacking, tables
from booklet.cli.app import app
from booklet.errors import UserError

__all__ = ["app", "extras", "main", "making", "stacking", "tables"]

BAD_INPUT = 2


def main() -> None:
    try:
        app(prog_name="booklet")
    except UserError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
