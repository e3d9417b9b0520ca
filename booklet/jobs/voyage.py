"""The plan of a voyage: a stack whose dungeons lie in one region, and lead to one another."""

from collections.abc import Sequence
from pathlib import Path

from booklet.generate.voyage import roll_voyage
from booklet.inputs import limits
from booklet.jobs import names
from booklet.jobs.stacks import Order, Stack


def plan(
    seed: str,
    count: int,
    title: str | None = None,
    tables: Sequence[Path] = (),
    level: str | None = None,
    tone: str | None = None,
) -> Stack:
    """Roll all of it now, since its dungeons name each other. Each has the number of its hex."""
    limits.check("count", count, limits.VOYAGE_COUNTS)
    region, sites = roll_voyage(seed, count, title, tuple(tables), level, tone)
    options = dict(region.options)
    del options["seed"], options["count"]  # the name spells these out
    name = names.of_set(f"voyage-of-{count}", seed, options)
    orders = [Order(number, site.seed, site) for number, site in sites]
    return Stack(seed, name, orders, region.character_level, region)
