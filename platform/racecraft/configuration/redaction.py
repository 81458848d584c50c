"""Takes secrets out of text that an operator reads."""

import re

# The secret of a link is the rest of its path, and Django logs the path of a failure.
_LINK_SECRET = re.compile(
    r"(/accounts/(?:setup|invitation|email/confirm|password/reset/(?:key|link))/"
    r"|/join/(?:team/|person/)?)[^\s/'\"]+"
)
# Up to the last @, since a password may hold one that nobody has encoded.
_URL_PASSWORD = re.compile(r"(://[^\s:/]*:)\S{1,1000}(?=@)")
_NAMED_PASSWORD = re.compile(r"(password=)[^\s&]+", re.IGNORECASE)


def redacted(text: str) -> str:
    for secret in (_LINK_SECRET, _URL_PASSWORD, _NAMED_PASSWORD):
        text = secret.sub(r"\1…", text)
    return text
