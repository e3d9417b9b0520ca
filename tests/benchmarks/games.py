"""How near each game's numbers are to those of its published monsters and budgets.

uv run python tests/benchmarks/games.py [KIND]
"""

import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parent.parent))
sys.path.insert(0, str(Path(__file__).parent.parent / "systems"))

from house_terms import OTHER_GAMES, house_terms
from samples import markdown
from test_bx import USUAL_AC, USUAL_DAMAGE, XP_TO_NEXT_LEVEL
from test_fifth import PUBLISHED

from booklet import api, systems
from booklet.dice import mean
from booklet.inputs.settings import Settings, new_seed
from booklet.systems.growth import grown_for

DUNGEONS = 100  # at each level
LEVELS = (1, 3, 5, 8)
PARTY = 4
ABOUT_16_ROOMS = range(12, 21)


def game_for(dungeon, game):
    return systems.for_printing(dungeon, Settings(stats=game, party=PARTY))


def marks(dungeons, game):
    """The percentage of the rooms' fights that are fair, hard and run."""
    counts = Counter()
    for dungeon in dungeons:
        system = game_for(dungeon, game)
        dungeon = grown_for(dungeon, system)
        for room in dungeon.for_party(PARTY).rooms:
            fights = [met for met in room.all_encounters() if not met.peaceful]
            counts.update(system.threat(met, dungeon.bestiary) for met in fights)
    return [round(100 * counts[mark] / counts.total()) for mark in ("fair", "hard", "run")]


def share_of_a_level(dungeon, page):
    """In B/X, as the overview totals it, for 16 rooms. Also the part of it that is treasure."""
    page = page.replace(",", "")
    monsters = int(re.search(r"(\d+)\sXP of monsters", page)[1])
    total = int(re.search(r"that is (\d+)\sXP", page)[1])
    a_level = XP_TO_NEXT_LEVEL[dungeon.character_level] * PARTY * len(dungeon.rooms) / 16
    return total / a_level, 1 - monsters / total


def ratios_to_published(dungeons):
    """For each game and figure, the median at each HD or CR over the published median."""
    found = defaultdict(lambda: defaultdict(list))
    for dungeon in dungeons:
        for creature in dungeon.creatures_met.values():
            line = game_for(dungeon, "bx").stats(creature)
            hd = int(re.match(r"\d+", line.hit_dice)[0])
            if hd <= len(USUAL_AC):
                a_round = mean(line.damage) * creature.attack.times
                found["bx AC"][hd].append(line.ascending_ac / USUAL_AC[hd - 1])
                found["bx damage"][hd].append(a_round / USUAL_DAMAGE[hd - 1])
            block = game_for(dungeon, "5e").stats(creature)
            if block.cr in PUBLISHED:
                _, ac, hp, damage = PUBLISHED[block.cr]
                found["5e AC"][block.cr].append(block.ac / ac)
                found["5e HP"][block.cr].append(block.hp.average / hp)
                found["5e damage"][block.cr].append(block.attacks * block.damage.average / damage)
    return {figure: list(map(median, rows.values())) for figure, rows in found.items()}


def report_level(dungeons):
    terms = []
    shares = []
    for dungeon in dungeons:
        for game in OTHER_GAMES:
            page = markdown(dungeon, stats=game, party=PARTY)
            terms += house_terms(page, game)
            if game == "bx" and len(dungeon.rooms) in ABOUT_16_ROOMS:
                shares.append(share_of_a_level(dungeon, page))
    print("  house terms:", len(terms), terms[:3])
    print("  fair, hard, run:", {game: marks(dungeons, game) for game in systems.SYSTEMS})
    if shares:
        of_a_level, treasure = zip(*shares, strict=True)
        print(f"  B/X share of a level: {min(of_a_level):.2f} to {max(of_a_level):.2f}")
        print(f"  as treasure: least {min(treasure):.0%}, median {median(treasure):.0%}")


def main(kind="dungeon"):
    everything = []
    for level in LEVELS:
        dungeons = [api.roll(kind, new_seed(), level=level) for _ in range(DUNGEONS)]
        print("Level", level)
        report_level(dungeons)
        everything += dungeons
    for figure, ratios in ratios_to_published(everything).items():
        print(f"{figure}: {min(ratios):.2f} to {max(ratios):.2f} of the published medians")


if __name__ == "__main__":
    main(*sys.argv[1:])
