"""From a click to a replay's first picture, in Chromium."""

from benchmarks.waits.sites import wait_until_idle
from tests.site_process import SiteProcess


def first_picture(ticks, meter, folder):
    """For a visitor with nothing cached, on a site that has served the page before."""
    from benchmarks import opening
    from racecraft.startup.opening import open_database, use_folder
    from tests.browser import chromium

    open_database(use_folder(folder))
    address = opening.race(ticks)
    with SiteProcess(folder, role="web") as site, chromium() as browser:
        earlier = opening.new_visitor(browser)
        opening.visit(earlier, site.url + address)
        earlier.context.close()
        page = opening.new_visitor(browser)
        wait_until_idle(site)
        with meter(myself=False):
            opening.visit(page, site.url + address)
        assert not browser.errors, browser.errors
