import re
import signal
import threading

import httpx
from playwright.sync_api import expect

from tests.browser import chromium
from tests.scr.client import RESTART, SHUTDOWN, Server, drive, parse


def test_a_race_and_its_restart_are_shown_live_and_then_as_a_replay():
    restart = threading.Event()

    def run_client(client):
        client.identify()
        while (datagram := client.receive()) != SHUTDOWN:
            if datagram == RESTART:
                restart.clear()
                client.identify()
            else:
                client.send("(meta 1)" if restart.is_set() else drive(parse(datagram)))

    with Server("harbour", "--watch") as server, chromium() as browser:
        url = server.process.stderr.readline().removeprefix("Watch at ").strip()
        assert httpx.get(re.sub(r"[^/]+/$", "", url)).status_code == 404
        page = browser.new_page()
        page.goto(url)
        viewer = page.locator("[data-viewer]")
        expect(viewer).to_contain_text(f"Waiting for SCR clients on port {server.port}")

        driver = threading.Thread(target=run_client, args=[server.client()])
        driver.start()
        expect(viewer).to_have_attribute("data-tick", re.compile(r"^[12]\d\d$"), timeout=30_000)
        expect(viewer).to_have_attribute("data-mode", "live")
        expect(viewer).to_contain_text(re.compile(rf"port {server.port}.*[1-9]\d* m", re.S))
        restart.set()
        expect(viewer).to_have_attribute("data-tick", re.compile(r"^\d\d$"), timeout=30_000)

        with page.expect_navigation():
            server.process.send_signal(signal.SIGINT)
        match = server.result()
        driver.join()
        expect(viewer).to_have_attribute("data-mode", "replay")
        viewer.get_by_role("slider", name="Position in the replay").fill("5")
        expect(viewer).to_have_attribute("data-tick", "5")
        assert browser.errors == []
    assert match["wall_seconds"] > 0.9 * match["sim_seconds"]
