"""An editable install hides a package that the wheel would lack."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_wheel_has_every_package():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    folders = {module.parent.relative_to(ROOT) for module in ROOT.glob("booklet/**/*.py")}
    packages = {".".join(folder.parts) for folder in folders}
    assert packages <= set(project["tool"]["setuptools"]["packages"])
