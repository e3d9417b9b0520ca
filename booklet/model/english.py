"""The little English grammar that names need: articles, plurals, capitals and quotes."""

import re
from collections.abc import Sequence

# Endings and what replaces them. The first that matches is used.
_SINGULARS = (
    (r"(zombie|pixie|brownie|nixie)s$", r"\1"),
    (r"lens(es)?$", "lens"),
    ("ies$", "y"),
    ("(?<=[lr])ves$|(?<=ie)ves$", "f"),
    ("men$", "man"),
    (r"(ss|x|ch|sh)es$", r"\1"),
    (r"(?<![su])s$", ""),
)
_PLURALS = (
    ("(?<=[^aeiou])y$", "ies"),
    ("(?<=[lre])f$", "ves"),
    ("man$", "men"),
    (r"(?<=\b[ml])ouse$", "ice"),
    ("(?<=[sxh])$", "es"),
    ("$", "s"),
)
_TAIL_OF_A_NAME = re.compile(r" (?:of|in|with|on|from) ")
_OPENING_QUOTE = re.compile(r"(?<![^\s(\[])(['\"])")


def capitalised(text: str) -> str:
    """With a capital first letter, unless it opens with a die, such as d6."""
    if re.match(r"d\d", text):
        return text
    return text[:1].upper() + text[1:]


def definite(name: str) -> str:
    """A thing's name, for when it has been met before."""
    return re.sub(r"^an? ", "the ", name)


def _inflected(name: str, rules: Sequence[tuple[str, str]]) -> str:
    """In 'storm of shades' it is the storm that changes."""
    tail = _TAIL_OF_A_NAME.search(name)
    end = tail.start() if tail else len(name)
    head, rest = name[:end], name[end:]
    for ending, replacement in rules:
        if re.search(ending, head):
            return re.sub(ending, replacement, head) + rest
    return name


def singular(name: str) -> str:
    return _inflected(name, _SINGULARS)


def plural(name: str) -> str:
    return _inflected(name, _PLURALS)


def curl_quotes(text: str) -> str:
    """Typewriter quotes become a printer's."""
    if "'" not in text and '"' not in text:
        return text
    opened = _OPENING_QUOTE.sub(lambda quote: "‘" if quote[1] == "'" else "“", text)
    return opened.replace("'", "’").replace('"', "”")
