"""Every built-in monster and scenario has its woodcut."""

from booklet.content.catalogue import BODY, SCENARIO
from booklet.content.library import Library
from booklet.model import figures


def test_every_scenario_has_a_monster_and_a_cover():
    ids = {head.id for head in Library().rows(SCENARIO)}
    assert ids <= set(figures.names("monsters"))
    assert ids == set(figures.names("covers"))


def test_every_stock_monster_has_a_picture_and_no_picture_is_unused():
    wanted = {body.picture for body in Library().rows(BODY)}
    wanted |= {head.id for head in Library().rows(SCENARIO)}
    assert wanted == set(figures.names("monsters"))


def test_no_word_calls_for_two_pictures():
    for sort, fewest in (("families", 40), ("items", 60)):
        words = [word for name in figures.names(sort) for word in figures.figure(sort, name).words]
        assert len(figures.names(sort)) >= fewest
        assert len(words) == len(set(words))
