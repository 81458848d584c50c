"""Headless Chromium for tests."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

# Without these, Chromium calls its maker's hosts at every start.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

# With no graphics card, painting 60 pictures a second takes a core for each page that moves.
FEW_PICTURES = """{
    const request = requestAnimationFrame, cancel = cancelAnimationFrame, waiting = new Map();
    window.requestAnimationFrame = (callback) => {
        const id = setTimeout(() => waiting.set(id, request((now) => {
            waiting.delete(id);
            callback(now);
        })), 100);
        return id;
    };
    window.cancelAnimationFrame = (id) => (clearTimeout(id), cancel(waiting.get(id) ?? 0));
    const still = new CSSStyleSheet();
    still.replaceSync("*, ::before, ::after { animation-iteration-count: 1 !important }");
    document.adoptedStyleSheets.push(still);
}"""


class Browser:
    """`errors` collects the console errors and uncaught exceptions of all its pages."""

    def __init__(self, browser):
        self._browser = browser
        self.errors = []

    def new_page(self, *, width=1280, height=800, dark=False, smooth=True, **context_options):
        """A page with cookies of its own, as a separate visitor would have.

        Unless `smooth`, it paints under ten times a second, and no CSS animation repeats.
        """
        context = self._browser.new_context(
            viewport={"width": width, "height": height},
            color_scheme="dark" if dark else "light",
            **context_options,
        )
        if not smooth:
            context.add_init_script(FEW_PICTURES)
        context.on("console", self._note_console)
        context.on("weberror", lambda event: self.errors.append(str(event.error)))
        return context.new_page()

    def _note_console(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")


@contextmanager
def chromium():
    """While this is open, Django refuses queries from the same thread."""
    # The shell is the same engine without the browser's own interface, which is slow to start.
    path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    assert path, "The browser tests need `chromium-headless-shell` or `chromium` on the PATH."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        try:
            yield Browser(browser)
        finally:
            browser.close()
