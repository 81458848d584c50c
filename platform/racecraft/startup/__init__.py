"""Opening a site's data, and refusing what is not that site's."""
