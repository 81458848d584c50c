"""Strategies that damage a valid file a little, in the terms of its own format."""

import io
import json
import math
import re
import zipfile
from collections import defaultdict
from functools import cache, partial

from hypothesis import strategies as st

from tests.readers.packing import zipped

NUMBERS = [0, 1, -1, 2, 7, 255, 1000, 10**5, 10**7, 2**31, -(2**31) - 1, 2**63, 10**30, 10**400]
NUMBERS += [0.5, -0.0, 1e-3, 1e-9, 1e-300, 5e-324, 1e9, 1e300, -1e308, math.inf, math.nan]
TEXTS = ["", " ", "\0", "\n", "\ud800", "é", "ß", "٣", "..", "/", "{}", "%s", "1", "x" * 9000]
OTHERS = [None, True, False, [], {}, [[]], [0], {"": 0}]
SYNTAX = [*(bytes([code]) for code in b"\0\r\n \"'#&*,-.:;<=>[\\]{}\xff"), b"\xef\xbb\xbf"]
SYNTAX += [b"[" * 3000, b"9" * 5000, b"\\u0000", b"\\ud800", b"&#0;", b"!!binary ", b"1979-05-27"]
_NUMBER = re.compile(rb"-?\d+(?:\.\d+)?")
_WORD = re.compile(rb"[A-Za-z_]+")

_times = st.sampled_from([1, 1, 1, 2, 2, 4])


def _index(draw, items):
    """Evenly, where `st.integers` would favour the first few."""
    return draw(st.sampled_from(range(len(items))))


def _near(draw, number):
    """Most of these still pass for valid, and so get further than nonsense does."""
    if not abs(number) < 1e30:
        return 0
    factor = draw(st.sampled_from([-1, 0, 0.001, 0.1, 0.5, 0.99, 1, 1.01, 2, 10, 1000]))
    return type(number)(number * factor) + draw(st.sampled_from([0, 0, 1, -1]))


@st.composite
def as_bytes(draw, data):
    data = bytearray(data)
    for _ in range(draw(_times)):
        at = _index(draw, range(len(data) + 1))
        new = draw(st.binary(min_size=1, max_size=4) | st.sampled_from([b"\xff" * 4, bytes(4)]))
        end = at + draw(st.sampled_from([len(new)] * 6 + [0, 40, len(data)]))
        data[at:end] = new
    return bytes(data)


@st.composite
def as_text(draw, data):
    """Changes numbers, words, lines and punctuation."""
    for _ in range(draw(_times)):
        kind = draw(st.sampled_from(["near", "near", "number", "word", "line", "syntax"]))
        pattern = {"word": _WORD, "line": rb".*\n", "syntax": rb"\b|.$"}.get(kind, _NUMBER)
        if not (found := list(re.finditer(pattern, data))):
            continue
        old, other = (found[_index(draw, found)] for _ in range(2))
        if kind == "near":
            number = float(old[0]) if b"." in old[0] else int(old[0][:30])
            new = str(_near(draw, number)).encode()
        elif kind == "number":
            new = str(draw(st.sampled_from(NUMBERS))).encode()
        elif kind == "syntax":
            new = draw(st.sampled_from(SYNTAX))
        else:
            new = other[0] * draw(st.sampled_from([0, 1, 1, 2, 50]))
        data = data[: old.start()] + new + data[old.end() :]
    return data


def _places(holder, key, shape, found):
    """By their path without the indices, so that a long list counts no more than one field."""
    found[shape].append((holder, key))
    value = holder[key]
    if isinstance(value, dict):
        for name in value:
            _places(value, name, (*shape, name), found)
    elif isinstance(value, list):
        for index in range(len(value)):
            _places(value, index, (*shape, 0), found)
    return found


@st.composite
def as_json(draw, data):
    """Changes, removes and repeats values anywhere in a document."""
    root = [json.loads(data)]
    for _ in range(draw(_times)):
        shapes = list(_places(root, 0, (), defaultdict(list)).values())
        alike = shapes[_index(draw, shapes)]
        holder, key = alike[_index(draw, alike)]
        kind = draw(st.sampled_from(["alike"] * 3 + ["everywhere", "any", "remove"]))
        if kind == "remove" and holder is not root:
            del holder[key]
            continue
        if kind == "any":
            new = draw(st.sampled_from([*OTHERS, *NUMBERS, *TEXTS]))
        else:
            new = _alike(draw, holder[key], [holder[key] for (holder, key), *_ in shapes])
        text = json.dumps(new)
        for place in alike[:300] if kind == "everywhere" else [(holder, key)]:
            place[0][place[1]] = json.loads(text) if len(text) < 10_000 else new
    return json.dumps(root[0]).encode()


def _alike(draw, value, neighbours):
    match value:
        case bool():
            return not value
        case int() | float():
            return _near(draw, value) if draw(st.booleans()) else draw(st.sampled_from(NUMBERS))
        case str():
            words = [each for each in neighbours if isinstance(each, str)]
            return draw(st.sampled_from([*TEXTS, *words, value[1:], value[::-1]]))
        case list():
            return draw(st.sampled_from([[], value[:1], value[1:], value[::-1], value * 2]))
    return draw(st.sampled_from([*OTHERS, *NUMBERS[:6]]))


def members_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@st.composite
def as_zip(draw, data):
    """Damages, removes or renames a member, and keeps the zip itself sound."""
    members = members_of(data)
    names = list(members)
    documents = [name for name in names if name.endswith(".json") and len(members[name]) > 50]
    name = draw(st.sampled_from(names + documents * 4))
    content = members.pop(name)
    kind = draw(st.sampled_from(["damage"] * 10 + ["remove", "rename", "replace"]))
    if kind == "damage":
        members[name] = draw(damaged(name, content))
    elif kind == "rename":
        other = draw(as_text(name.encode())).decode(errors="replace")
        members[other[:999].partition("\0")[0] or "a"] = content
    elif kind == "replace":
        members[name] = members.get(draw(st.sampled_from(names)), b"")
    return zipped(members)


def damaged(name, data):
    """Mostly by its structure, and now and then as mere bytes."""
    if data.startswith(b"PK"):
        structured = as_zip
    elif name.endswith(".json"):
        structured = as_json
    else:
        structured = as_bytes if b"\0" in data else as_text
    return st.sampled_from([structured] * 7 + [as_bytes]).flatmap(lambda way: way(data))


def one_change(name, data):
    """An extreme value in a single field. There are few enough for a long run to try them all."""
    changes = _single_changes(name, data)
    return st.sampled_from(range(len(changes))).map(lambda index: changes[index]())


@cache
def _single_changes(name, data):
    if data.startswith(b"PK"):
        members = members_of(data)
        return [
            lambda member=member, change=change: zipped(members | {member: change()})
            for member, content in members.items()
            if member.endswith((".json", ".yaml", ".xml"))
            for change in _single_changes(member, content)
        ]
    if not name.endswith(".json"):
        return [
            partial(b"".join, [data[: number.start()], new, data[number.end() :]])
            for number in list(_NUMBER.finditer(data))[:60]
            for new in (b"0", b"-1", b"0.001", b"1e-300", b"99", b"999999", b"1e308", b"nan")
        ]
    shapes = _places([json.loads(data)], 0, (), defaultdict(list))
    return [
        partial(_with_value, data, shape, new)
        for shape, ((holder, key), *_) in shapes.items()
        for new in _extremes(holder[key])
    ]


def _extremes(value):
    match value:
        case bool():
            return [not value]
        case int():
            return [0, -1, 10**9, 10**400]
        case float():
            return [0.0, 1e-300, 1e308, math.nan]
        case str():
            return ["", "\0"]
        case list():
            return [[], value * 2]
    return [{}, 10**9]


def _with_value(data, shape, new):
    root = [json.loads(data)]
    holder, key = _places(root, 0, (), defaultdict(list))[shape][0]
    holder[key] = new
    return json.dumps(root[0]).encode()
