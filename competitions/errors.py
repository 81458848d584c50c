"""How services say no. A lack of permission is Django's `PermissionDenied`."""


class Refused(Exception):
    """The request cannot be met. The message says why and is safe to show.

    `field` names the argument at fault, if there is one.
    """

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class FileRefused(Refused):
    """The uploaded file is not an entry."""


class TooManyUploads(Refused):
    """The same upload will be accepted later."""
