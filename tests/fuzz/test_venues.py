"""A venue's file is refused, or gives a venue that can be shown and played."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulation.registry import discipline_names, get_discipline
from tests.fuzz.mutations import damaged, one_change
from tests.fuzz.rig import done_or_refused, examples
from tests.fuzz.venues import files_of, use

each_discipline = pytest.mark.parametrize("name", discipline_names())


@each_discipline
def test_the_files_are_valid_before_they_are_damaged(name):
    discipline = get_discipline(name)
    for filename, data in files_of(name).items():
        use(discipline, discipline.read_venue(filename, data))


@each_discipline
@examples(40)
@given(data=st.data())
def test_a_damaged_file(name, data):
    discipline, files = get_discipline(name), files_of(name)
    filename = data.draw(st.sampled_from(list(files)))
    content = data.draw(damaged(filename, files[filename]))
    is_full, is_drawn = data.draw(st.booleans()), data.draw(st.sampled_from(range(10))) == 9
    with done_or_refused():
        venue = discipline.read_venue(filename, content)
        use(discipline, venue, is_full=is_full)
        if is_drawn:
            discipline.venue_picture(venue)


@each_discipline
@examples(40)
@given(data=st.data())
def test_an_extreme_value(name, data):
    discipline, files = get_discipline(name), files_of(name)
    filename = data.draw(st.sampled_from(list(files)))
    content = data.draw(one_change(filename, files[filename]))
    with done_or_refused():
        use(discipline, discipline.read_venue(filename, content), is_full=True)


@each_discipline
@examples(20)
@given(
    filename=st.sampled_from(["", ".", "a.xml", "a.csv", "a.toml", "a.json", "a.zip", "a.yaml"]),
    start=st.sampled_from([b"", b"<", b"{", b"PK\3\4", b"\xff\xfe", b"\0\0\xfe\xff", b"1,1\n"]),
    rest=st.binary(max_size=60),
)
def test_any_bytes(name, filename, start, rest):
    with done_or_refused():
        use(get_discipline(name), get_discipline(name).read_venue(filename, start + rest))
