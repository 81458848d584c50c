"""Downloads that are too large for memory."""

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from racecraft.pipeline.pooling import give_back_connection


def streamed_attachment(
    filename: str, pieces: Iterator[bytes], content_type: str = "application/octet-stream"
) -> StreamingHttpResponse:
    """The first piece is made at once, while a refusal can still be the answer. Each other is
    made when the one before has left."""
    sent = _one_by_one(next(pieces, None), pieces)
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return StreamingHttpResponse(sent, content_type=content_type, headers=headers)


async def _one_by_one(piece: bytes | None, pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django gathers the whole of an ordinary iterator before it sends anything."""

    @sync_to_async
    def next_piece() -> bytes | None:
        made = next(pieces, None)
        give_back_connection()
        return made

    try:
        while piece is not None:
            yield piece
            piece = await next_piece()
    finally:
        if close := getattr(pieces, "close", None):
            await sync_to_async(close)()
