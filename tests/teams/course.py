"""A course by invitation, set up through the product's own services."""

import io

from xlsxwriter import Workbook

from competitions.teams import invitations
from competitions.teams.imports.services import apply_import, preview_import, read_roster
from tests.factories import make_competition, make_user

CLASS = """\
Student ID,Name,Email,Team
00123,Ada Lovelace,ada@example.org,T1
00124,Bea Müller,bea@example.org,T1
00125,Cy Young,cy@example.org,
"""


def make_course(**settings):
    course = make_competition(slug="course")
    configure(course, **{"visibility": "invitation"} | settings)
    return course


def configure(competition, **settings):
    for name, value in settings.items():
        setattr(competition, name, value)
    competition.save(update_fields=settings)


def preview(course, text):
    reading = read_roster(text.encode())
    return preview_import(actor=course.owner, competition=course, reading=reading)


def enrol(course, text=CLASS):
    return apply_import(actor=course.owner, competition=course, reading=read_roster(text.encode()))


def row(course, external_id):
    return course.participants.get(external_id=external_id)


def link_for(course, external_id):
    person = row(course, external_id)
    [issued] = invitations.hand_out_links(actor=course.owner, competition=course, person=person)
    return issued


def student(course, external_id, username=None):
    user = make_user(username)
    invitations.accept_personal_link(actor=user, secret=link_for(course, external_id).secret)
    return user


def workbook(**sheets):
    """Each sheet is rows, or a function that writes it."""
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            if callable(rows):
                rows(book, sheet)
            else:
                for number, cells in enumerate(rows):
                    sheet.write_row(number, 0, cells)
    return file.getvalue()
