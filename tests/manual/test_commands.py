"""What the manual and the help tell a reader to type is understood, also where it is not run."""

import re
import shlex

import click
import pytest

from racecraft.cli import racecraft
from racecraft.cli.shared.group import examples_of
from racecraft.local.experiments import experiments
from simulation.errors import BadInput
from simulation.registry import get_discipline
from simulation.training.method import settings_and_rules
from tests.manual.pages import MARKS, PAGES, ROOT, Block

TARGETS = re.findall(r"^([a-z][\w-]*):", (ROOT / "Makefile").read_text(), re.MULTILINE)
BENCHMARKS = "\n".join(f"{p.stem} {p.read_text()}" for p in ROOT.glob("benchmarks/**/*.py"))


def every_command(command=racecraft, words=("racecraft",)):
    yield " ".join(words), command
    for name in command.list_commands(None) if isinstance(command, click.Group) else ():
        yield from every_command(command.get_command(None, name), (*words, name))


COMMANDS = dict(every_command())


def split(words):
    """The command that they begin with, and its arguments."""
    length = max(n for n in range(1, len(words) + 1) if " ".join(words[:n]) in COMMANDS)
    return COMMANDS[" ".join(words[:length])], words[length:]


def check_whole(words):
    """Parses it as the command does, and looks up what it names, other than files."""
    if words[0] == "make":
        return check_make(words)
    command, arguments = split(["racecraft", *words[1:]])
    assert not isinstance(command, click.Group), f"There is no command {shlex.join(words)}"
    given = command.make_context(words[1], list(arguments)).params
    if "experiment" in given:
        settings_and_rules(*experiments()[given["experiment"]], given["given"])
    discipline = get_discipline(given.get("discipline", "circuit"))
    if "method" in given:
        method = discipline.methods()[given["method"]]
        settings_and_rules(discipline, method, given["given"])
    discipline.rules(given.get("rules", {}))
    for sample in re.findall(r"sample:([\w-]+)", " ".join(arguments)):
        discipline.sample(sample)
    for venue in given.get("venues", [given.get("venue", ".")]):
        assert re.search("[./:]", venue) or venue in discipline.venue_names(), venue
    return None


def check_mention(words):
    """In a sentence, arguments are left out or stand for something."""
    command, arguments = split(words)
    options = {name for each in command.params for name in each.opts + each.secondary_opts}
    is_named = arguments and re.fullmatch("[a-z][a-z-]+", arguments[0])
    assert not (isinstance(command, click.Group) and is_named), f"There is no command {words}"
    if "manage" not in words:
        assert set(re.findall(r"--[\w-]+", " ".join(arguments))) <= options | {"--help"}, words


def check_make(words):
    assert words[1] in TARGETS, f"There is no target for {shlex.join(words)}"
    if words[1] == "bench" and (part := re.search(r"ARGS=\W?([a-z]\w+)", " ".join(words))):
        assert re.search(rf'["\n:]{part[1]}[" ]', f"\n{BENCHMARKS}"), f"No benchmark {part[1]}"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_an_example_that_parses(name):
    examples = re.sub(r"(?m)^ +", "", examples_of(COMMANDS[name]))
    commands = Block(name, "sh", {}, examples).commands
    assert any(shlex.join(words).startswith(name) for words in commands)
    for words in commands:
        check_whole(words)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_is_explained(name):
    options = [each for each in COMMANDS[name].params if isinstance(each, click.Option)]
    assert [each.name for each in options if not each.help] == []


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_the_pages_commands_parse(page):
    for block in page.blocks:
        assert block.marks.keys() <= MARKS, block.place
        assert block.marks.get("not-run") != "", f"{block.place} is not run, and gives no reason"
        if block.language == "text" and "output" not in block.marks:
            assert not re.search(r"(?m)^(\$ )?racecraft ", block.text), (
                f"{block.place} is no picture"
            )
        for words in block.commands if block.marks.keys() & {"not-run", "starts-site"} else ():
            check_whole(words)
    for words in map(str.split, page.spans):
        if words[:1] == ["racecraft"]:
            check_mention(words)
        elif words[:1] == ["make"] and words[1:]:
            check_make(words)


def test_the_reference_lists_every_command():
    listed = {span.split()[0] for page in PAGES if "commands" in str(page) for span in page.spans}
    assert listed >= set(racecraft.list_commands(None))


@pytest.mark.parametrize(
    "typed",
    [
        "racecraft rn",
        "racecraft up --prot 1",
        "racecraft run circuit parkand a.py",
        "racecraft run circuit parkland sample:chaser",
        "racecraft train circuit parkland --method neat --out a.py --set populace=3",
        "racecraft reproduce woxbot --set runs=none",
        "make bench ARGS=nothing_at_all",
    ],
)
def test_a_wrong_command_is_caught(typed):
    with pytest.raises((AssertionError, BadInput, click.UsageError)):
        check_whole(typed.split())
