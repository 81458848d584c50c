"""Who gets what from every address. A new route, method or socket needs a row here."""

from tests.access.table import accounts, calls, pages, shows

ON_SITE = [*accounts.ROWS, *pages.ON_SITE, *calls.ON_SITE]
# Each of these is tried again with the competition by invitation.
IN_COMPETITION = [*pages.IN_COMPETITION, *calls.IN_COMPETITION, *shows.ROWS]
ROWS = ON_SITE + IN_COMPETITION
