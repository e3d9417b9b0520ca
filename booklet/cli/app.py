"""The Typer application, and a way for commands to share groups of options."""

import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import wraps
from typing import Annotated, Any

import typer

from booklet import __version__

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode="rich")


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"booklet {__version__}")
        raise typer.Exit


@app.callback()
def booklet(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Roll an old-school dungeon and print it as a zine. Start with [bold]booklet make[/]."""


def command(*examples: str, on: typer.Typer = app, name: str | None = None) -> Callable[[Callable[..., None]], None]:
    """Register a command. A parameter whose type is a dataclass stands for all of that class's fields."""

    def register(run: Callable[..., None]) -> None:
        own = inspect.signature(run).parameters.values()
        groups: dict[str, Any] = {each.name: each.annotation for each in own if is_dataclass(each.annotation)}
        parameters = [each for each in own if each.name not in groups]
        for group in groups.values():
            parameters += inspect.signature(group).parameters.values()

        @wraps(run)
        def gathered(**given: Any) -> None:
            made = {key: group(**{f.name: given.pop(f.name) for f in fields(group)}) for key, group in groups.items()}
            run(**given, **made)

        flat = [each.replace(kind=inspect.Parameter.KEYWORD_ONLY) for each in parameters]
        gathered.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
        gathered.__annotations__ = {each.name: each.annotation for each in flat}
        on.command(name, epilog="\n\n".join(["[bold]Examples[/]", *(f"booklet {each}" for each in examples)]))(gathered)

    return register
