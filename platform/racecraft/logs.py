import logging
import re

# The secret of a one-time link is the rest of its path, and Django logs the path of a failure.
LINK_SECRET = re.compile(r"(/accounts/(?:setup|invitation)/)[\w-]+")


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return LINK_SECRET.sub(r"\1…", super().format(record))
