"""The first minutes on a site, in Chromium, against the real server, workers and sandbox."""

import pytest
from playwright.sync_api import expect

from tests.e2e.steps import (
    assert_cars_move,
    create_competition,
    download,
    first_organizer,
    open_page,
    press,
    running_order,
    running_site,
    see,
    sign_up_to_enter,
)


def drop(page, filename, text):
    transfer = page.evaluate_handle(
        """([filename, text]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], filename));
            return transfer;
        }""",
        [filename, text],
    )
    page.dispatch_event(".dropzone", "drop", {"dataTransfer": transfer})


@pytest.mark.both_sizes
def test_a_newcomer_drops_the_starter_and_watches_it_drive(tmp_path):
    with running_site(tmp_path, "--no-demo") as (site, browser):
        chair = first_organizer(site, browser, "chair")
        settings = {"Title": "Spring Cup", "Enter the sample controllers as baselines": False}
        create_competition(chair, settings | {"Practice runs per track": 1})

        ada = open_page(browser, site.url)
        sign_up_to_enter(ada, "ada")
        drop(ada, "driver.py", download(ada, "Download the starter", tmp_path).read_text())
        press(ada, "Upload and check")
        see(ada, "It passed its check")
        assert_cars_move(ada, "live")
        expect(running_order(ada)).to_contain_text(["ada"])
        see(chair, "1 entrant has a ready version")  # with no reload


def test_a_first_start_shows_a_race_on_the_front_page(tmp_path):
    with running_site(tmp_path) as (site, browser):
        visitor = open_page(browser, site.url)
        assert_cars_move(visitor, "live")
        expect(visitor.locator("[data-viewer] canvas")).to_be_in_viewport(ratio=1)
        assert running_order(visitor).count() > 1
