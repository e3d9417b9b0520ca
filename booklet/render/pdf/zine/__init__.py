"""Sets a stapled zine, whose pages must come to a multiple of four with none wasted.

`search` tries each section in several `ways`, and a level in several `spreads`, and keeps the zine
that `costs` least. Then `filling` takes up whatever space is left, with pictures and leading.
"""
