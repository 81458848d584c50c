"""Organizers' Markdown, as HTML that is safe to put in a page."""

import re
from functools import lru_cache

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from competitions.errors import Refused

MAX_CHARACTERS = 50_000
# A few characters can stand for much: a table's omitted cells, or a long link used many times.
_MAX_PARTS = 40_000
_MAX_LINK_CHARACTERS = 200_000
_PAGE_HEADINGS = 2  # the levels that the page itself uses
_OWN_ADDRESS = re.compile(r"/(?!/)")


def _skip_the_excess(state: StateBlock, _start: int, end: int, _silent: bool) -> bool:
    """A block rule. Tables alone could otherwise keep the parser busy for many seconds."""
    if len(state.tokens) <= _MAX_PARTS:
        return False
    state.line = end
    return True


_MARKDOWN = MarkdownIt("js-default", {"maxNesting": 20})  # with tables, and HTML left as text
_MARKDOWN.block.ruler.before("table", "excess", _skip_the_excess)
_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS,
    attributes={"a": {"href", "title"}, "img": {"src", "alt", "title"}, "ol": {"start"}},
    allowed_classes={cell: {"left", "center", "right"} for cell in ("th", "td")},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer",
)


def clean_markdown(text: str, *, field: str) -> str:
    """Fit to be stored and rendered."""
    text = text.replace("\r\n", "\n").replace("\0", "").encode(errors="replace").decode().rstrip()
    if len(text) > MAX_CHARACTERS:
        message = f"Use at most {MAX_CHARACTERS:,} characters. This has {len(text):,}."
        raise Refused(message, field=field)
    parts = [part for block in _MARKDOWN.parse(text) for part in (block, *(block.children or ()))]
    linked = sum(len(str(value)) for part in parts for value in part.attrs.values())
    if len(parts) > _MAX_PARTS or linked > _MAX_LINK_CHARACTERS:
        raise Refused("This has too many table cells, items or links for one page.", field=field)
    return text


@lru_cache(maxsize=128)
def rendered(text: str) -> str:
    blocks = _MARKDOWN.parse(text)
    for block in blocks:
        if block.type.startswith("heading"):
            block.tag = f"h{min(int(block.tag[1]) + _PAGE_HEADINGS, 6)}"
        elif style := block.attrs.pop("style", None):  # the site's policy forbids that attribute
            block.attrs["class"] = str(style).removeprefix("text-align:")
        elif block.children:
            block.children = _with_own_images_only(block.children)
    return _CLEANER.clean(_MARKDOWN.renderer.render(blocks, _MARKDOWN.options, {}))


def _with_own_images_only(parts: list[Token]) -> list[Token]:
    """Another host's image would tell that host who reads the page, so it becomes a link."""
    kept: list[Token] = []
    is_in_link = False
    for part in parts:
        if part.tag == "a":
            is_in_link = part.nesting > 0
        source = str(part.attrs.get("src", ""))
        if part.type != "image" or _OWN_ADDRESS.match(source):
            kept.append(part)
            continue
        words = Token("text", "", 0, content=part.content or source)
        link = Token("link_open", "a", 1, {"href": source}), words, Token("link_close", "a", -1)
        kept += [words] if is_in_link else link
    return kept
