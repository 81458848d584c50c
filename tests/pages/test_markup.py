import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_a_page_s_own_form_has_the_first_button_marked_as_submitting():
    """Scripts press the first `[type=submit]`, which must not be the menu's hidden one."""
    templates = [*ROOT.glob("templates/**/*.html"), *ROOT.glob("platform/**/*.html")]
    unmarked = [
        path.name
        for path in templates
        for tag in re.findall("<button[^>]*>", path.read_text())
        if " type=" not in tag
    ]

    assert unmarked == ["nav.html"]
