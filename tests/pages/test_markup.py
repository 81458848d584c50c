import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_every_button_says_whether_it_submits():
    """Scripts and password managers look for `type="submit"`, which is only implied otherwise."""
    templates = [*ROOT.glob("templates/**/*.html"), *ROOT.glob("platform/**/*.html")]
    buttons = [tag for path in templates for tag in re.findall("<button[^>]*>", path.read_text())]

    assert buttons
    assert [tag for tag in buttons if " type=" not in tag] == []
