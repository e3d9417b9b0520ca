"""Turns a row's text into final words, with the small part of Jinja2 that is safe to share.

Jinja2's sandbox limits neither time nor memory, so only the nodes listed here are accepted: slots,
choices between texts, and the calls `roll("2d4")` and `table("name")`.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

from jinja2 import StrictUndefined, Template, TemplateSyntaxError, nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

CALLS = ("roll", "table")
_ALLOWED = (
    *(nodes.Output, nodes.TemplateData, nodes.Name, nodes.Const, nodes.Call),
    *(nodes.If, nodes.CondExpr, nodes.Compare, nodes.Operand, nodes.Not),
)
_ENVIRONMENT = ImmutableSandboxedEnvironment(undefined=StrictUndefined, optimized=False)
_ENVIRONMENT.globals.clear()
_CAPITAL = "\x0e"
_SLOT_OPENS_SENTENCE = re.compile(r"(^|[.!?]['\"]? )(?=\{\{)")
_OPENING_QUOTE = re.compile(r"(?<![^\s(\[])(['\"])")


def is_template(text: str) -> bool:
    return "{{" in text or "{%" in text


def parsed(text: str) -> nodes.Template:
    """Raise ValueError, with the cure, for text that is not a template we accept."""
    try:
        tree = _ENVIRONMENT.parse(text)
    except (TemplateSyntaxError, RecursionError) as error:
        raise ValueError(f"a slot is not written properly ({error}); write it like {{{{ founder }}}}") from None
    for node in tree.find_all(nodes.Node):
        if not isinstance(node, _ALLOWED) or (isinstance(node, nodes.Call) and not _is_plain_call(node)):
            raise ValueError(
                'only slots such as {{ founder }}, {{ roll("2d4") }} and {{ table("name") }} may stand in '
                "braces; to print braces as they are, put them between {% raw %} and {% endraw %}"
            )
    return tree


def _is_plain_call(call: nodes.Call) -> bool:
    named = isinstance(call.node, nodes.Name) and call.node.name in CALLS
    one_text = len(call.args) == 1 and isinstance(call.args[0], nodes.Const) and isinstance(call.args[0].value, str)
    return named and one_text and not (call.kwargs or call.dyn_args or call.dyn_kwargs)


@lru_cache(maxsize=8192)
def _compiled(text: str, sentence: bool) -> Template:
    marked = _SLOT_OPENS_SENTENCE.sub(rf"\1{_CAPITAL}", text) if sentence else text
    return _ENVIRONMENT.from_string(parsed(marked))


def word(text: str, slots: Mapping[str, object], sentence: bool = True) -> str:
    """Fill the slots, capitalise any that open a sentence, and curl the quotes."""
    if is_template(text):
        first, *rest = _compiled(text, sentence).render(slots).split(_CAPITAL)
        text = first + "".join(map(capitalised, rest))
    if "'" in text or '"' in text:
        text = _OPENING_QUOTE.sub(lambda quote: "‘" if quote[1] == "'" else "“", text)
        text = text.replace("'", "’").replace('"', "”")
    return text


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
