"""The kinds of dungeon. Each is the module of its name in booklet.procedures."""

from dataclasses import dataclass

from booklet.errors import UserError, suggestion

# Each kind, and the options of its own that pin a roll.
KINDS: dict[str, tuple[str, ...]] = {
    "dungeon": ("layout", "function"),
    "crypt": ("floors",),
}


@dataclass(frozen=True)
class Recipe:
    """All that decides a dungeon, but for its seed."""

    kind: str
    pins: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise UserError(f"There is no kind '{self.kind}'. {suggestion(self.kind, KINDS)}")
        allowed = ("theme", *KINDS[self.kind])
        for option, _ in self.pins:
            if option not in allowed:
                owners = " or ".join(name for name, own in KINDS.items() if option in own)
                cure = f"Leave it out, or make a {owners}." if owners else suggestion(option, allowed)
                raise UserError(f"--{option} does not apply to a {self.kind}. {cure}")
