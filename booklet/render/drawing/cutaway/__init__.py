"""Floor plans stood up and seen from above one corner: the whole dungeon, or one room of it."""
