"""What a local window answers over HTTP: its page, the downloads and the telemetry."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pydantic_core import to_json

from racecraft.portable.page import offline_page
from racecraft.portable.rendering import render
from racecraft.portable.screening import Screening
from simulation.errors import BadInput
from simulation.telemetry import answers, sheet

_HTML = "text/html; charset=utf-8"
_JSON = "application/json"
_TEXT = "text/plain; charset=utf-8"


class Answer(NamedTuple):
    status: int
    content_type: str
    body: bytes


def answer_request(
    path: str, query: str, key: str, analysed: Sequence[str], screening: Screening | None
) -> Answer:
    """`path` is what follows the window's `key`."""
    if not path:
        return Answer(200, _HTML, _page(key, analysed).encode())
    if not screening:
        return Answer(404, _TEXT, b"The match has not reached its end, so there is no replay.")
    try:
        if path == "replay":
            return Answer(200, "application/octet-stream", screening.file)
        if path == "offline":
            return Answer(200, _HTML, offline_page(screening.replay, start=query).encode())
        if asked := re.fullmatch(r"telemetry/([0-9]{1,4})/(.+)", path):
            telemetry = screening.telemetry(int(asked[1]))
            if asked[2] == "csv":
                return Answer(200, "text/csv", b"".join(sheet.csv_parts(telemetry)))
            return Answer(200, _JSON, to_json(answers.answer(telemetry, asked[2])))
    except BadInput as error:
        return Answer(404, _JSON, to_json({"detail": str(error)}))
    return Answer(404, _TEXT, b"There is no such page.")


def _page(key: str, analysed: Sequence[str]) -> str:
    return render(
        "viewer/window.html",
        "/static/{}".format,
        socket="window",
        subject=key,
        sharing={"name": "match", "replay": f"/{key}/replay", "offline": f"/{key}/offline"},
        telemetry=[
            {"seat": seat, "name": name, "url": f"/{key}/telemetry/{seat}/"}
            for seat, name in enumerate(analysed)
        ],
    )
