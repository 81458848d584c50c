"""axe-core's check of the page in a browser."""

from axe_playwright_python.base import AXE_SCRIPT

_RUN = """async (rules) => {
    const options = {resultTypes: ["violations"], preload: false};
    // All that such a rule finds has its impact, and would be dropped below.
    const slight = axe._audit.rules.filter(({impact}) => ["minor", "moderate"].includes(impact));
    if (rules) options.runOnly = rules;
    else options.rules = Object.fromEntries(slight.map(({id}) => [id, {enabled: false}]));
    const {violations} = await axe.run(document, options);
    return violations.flatMap(({id, nodes}) => nodes
        .filter(({impact}) => impact === "serious" || impact === "critical")
        .map(({html, failureSummary}) => `${id}: ${html.slice(0, 200)} ${failureSummary}`));
}"""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


def serious_faults(page):
    """All that is serious or critical, in the light scheme and then in the dark one."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    page.emulate_media(color_scheme="light", reduced_motion="reduce")
    faults = page.evaluate(_RUN, None)
    page.emulate_media(color_scheme="dark")
    return faults + [f"dark {fault}" for fault in page.evaluate(_RUN, COLOUR_RULES)]
