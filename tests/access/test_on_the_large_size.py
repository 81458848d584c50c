"""Each query that an address makes runs on PostgreSQL. The whole table would add only time."""

import pytest

from tests.access.table import ROWS

pytestmark = pytest.mark.large


def test_each_address_answers_a_role_that_it_admits(world, asker):
    wrong = []
    for row in world.each_in_its_state(ROWS):
        # An entrant's queries have the most conditions.
        role = "entrant" if "entrant" in row.rule.roles else (*row.rule.roles, "anonymous")[0]
        if (outcome := asker.outcome(row, role)) != row.expected(role):
            wrong.append(f"{row} as {role}: {outcome}, not {row.expected(role)}")
    assert not wrong, "\n".join(wrong)
