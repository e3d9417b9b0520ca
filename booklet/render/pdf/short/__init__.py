"""Sets a dungeon on one sheet: `one_page` lies flat, and `pocket` is folded into eight panels."""
