"""The manual's pages, parsed. CONTRIBUTING.md explains the words on a block's fence."""

import re
import shlex
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
MARKS = {"file", "output", "exit", "not-run", "starts-site"}


@dataclass(frozen=True)
class Block:
    place: str
    language: str
    marks: dict
    text: str

    @property
    def is_shell(self):
        return self.language in ("", "sh", "bash", "shell", "console") and "file" not in self.marks

    @property
    def commands(self):
        """Each line's words, from the program's name on."""
        lines = self.text.replace("\\\n", " ").splitlines() if self.is_shell else []
        lines = [re.sub(r"^(\w+=\S* )+", "", line) for line in lines]
        ours = [line for line in lines if re.match(r"(\S*/)?(racecraft|make)( |$)", line)]
        return [shlex.split(re.split(r" [|&>]", line)[0], comments=True) for line in ours]


@dataclass(frozen=True)
class Page:
    path: Path

    def __str__(self):
        return self.path.name if ROOT not in self.path.parents else str(self.path.relative_to(ROOT))

    @cached_property
    def text(self):
        return self.path.read_text(encoding="utf-8")

    @cached_property
    def _tokens(self):
        return MarkdownIt("js-default").parse(self.text)

    def _inline(self, *kinds):
        return [
            each for token in self._tokens for each in token.children or () if each.type in kinds
        ]

    @cached_property
    def blocks(self):
        found = []
        for token in self._tokens:
            if token.type in ("fence", "code_block"):
                language, *words = shlex.split(token.info) or [""]
                marks = dict(word.partition("=")[::2] for word in words)
                found.append(Block(f"{self}:{token.map[0] + 1}", language, marks, token.content))
        return found

    @property
    def links(self):
        return [
            each.attrs.get("href") or each.attrs["src"]
            for each in self._inline("link_open", "image")
        ]

    @property
    def spans(self):
        """What stands between backticks."""
        return [each.content for each in self._inline("code_inline")]

    @cached_property
    def anchors(self):
        """As GitHub makes them from the headings."""
        found = set()
        for token, heading in zip(self._tokens, self._tokens[1:], strict=False):
            if token.type == "heading_open":
                words = "".join(each.content for each in heading.children)
                name = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
                numbered = (f"{name}-{number}" for number in range(1, 100))
                found.add(next(each for each in (name, *numbered) if each not in found))
        return found


@cache
def page_at(path):
    return Page((ROOT / path).resolve())


PAGES = [page_at(path) for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])]
