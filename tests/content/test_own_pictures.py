"""A user's pictures, from the table file to the printed page."""

import pikepdf
import pytest
from PIL import Image
from typer.testing import CliRunner

from booklet.cli.app import app
from booklet.content.own import open_library
from booklet.content.own_scenarios import STARTER
from booklet.errors import UserError
from booklet.model import saved


@pytest.mark.parametrize(
    ("field", "cure"),
    [
        ('picture = "ratt"', "Did you mean 'rat'"),
        ('picture = "gone.png"', "Put it there"),
        ('picture = "../out.png"', "outside"),
        ('picture = "broken.png"', "damaged"),
        ('picture = "a.gif"', "must end in"),
        ('figure = "light blub 1,2 3,4 5,9"', "Did you mean 'blob'"),
    ],
)
def test_a_bad_picture_is_refused_with_its_cure(tmp_path, field, cure):
    (tmp_path / "broken.png").write_text("no image")
    (tmp_path / "mine.toml").write_text(f'[[creature]]\nname = "grue"\n{field}\n')
    with pytest.raises(UserError, match=cure):
        open_library([tmp_path / "mine.toml"])


def test_an_image_is_printed_on_the_cover_and_a_drawing_is_saved(tmp_path):
    Image.new("RGBA", (1500, 1300), (200, 90, 90, 128)).save(tmp_path / "front.png")
    text = STARTER.read_text(encoding="utf-8")
    text = text.replace("\n[[scenario]]\n", '\n[[scenario]]\ncover = "front.png"\n')
    text = text.replace("\n[[body]]\n", '\n[[body]]\nfigure = "light oval 50,50 30"\n')
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    scenario = open_library([tmp_path / "mine.toml"]).own["scenario"][0].id
    command = ["make", "--tables", str(tmp_path / "mine.toml"), "--scenario", scenario]
    result = CliRunner().invoke(app, [*command, "--seed", "1", "--output", str(tmp_path / "out")])
    assert result.exit_code == 0, result.output
    (reading,) = (it for it in (tmp_path / "out").rglob("*.pdf") if "-print" not in it.name)
    assert saved.load(reading).bestiary["signature"].picture.figure == ("light oval 50,50 30",)
    with pikepdf.open(reading) as pdf:
        assert [image.Width for image in pdf.pages[0].images.values()] == [1200]
