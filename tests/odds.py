"""Exact odds, found by running a procedure once for every way that its dice can fall."""

from collections import Counter
from fractions import Fraction

from booklet.dice import Dice


class Loaded(Dice):
    """Shows the faces it is given, and then ones."""

    def __init__(self, *faces):
        super().__init__("loaded")
        self.faces, self.sides = list(faces), []

    def d(self, sides):
        self.sides.append(sides)
        if len(self.faces) < len(self.sides):
            self.faces.append(1)
        return self.faces[len(self.sides) - 1]


def exact_odds(procedure):
    odds, faces = Counter(), []
    while True:
        dice = Loaded(*faces)
        result, chance = procedure(dice), Fraction(1)
        for sides in dice.sides:
            chance /= sides
        odds[result] += chance
        faces = dice.faces[: len(dice.sides)]
        while faces and faces[-1] == dice.sides[len(faces) - 1]:
            faces.pop()
        if not faces:
            return dict(odds)
        faces[-1] += 1


def mean_of(odds):
    return sum(value * chance for value, chance in odds.items())
