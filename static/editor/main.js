// The editor's page: it joins the code, its draft, the buttons and the trial.

import { Code } from "./code.js";
import { nameCompletion } from "./completion.js";
import { Draft } from "./draft.js";
import { follow, openTelemetry } from "./outcome.js";
import { ask, askFor, Refusal, SignedOut } from "./site.js";

const part = (id) => document.getElementById(id);
const setup = JSON.parse(part("editor-setup").textContent);
const draft = new Draft(setup.competition, setup.author);
const code = new Code({
  host: part("code"),
  tabs: part("files"),
  extensions: nameCompletion(setup.names, explain),
  edited: () => keep({ isUntried: true }),
});
// The `title` of what it was opened from, and whether it has changes that no trial holds.
let about = {};
let error = null;

/** As the guide on this page does. */
function explain(name) {
  const term = [...document.querySelectorAll(".glossary dt code")].find((it) => it.textContent === name);
  return term?.parentElement.nextElementSibling.textContent;
}

function show({ files, title, isUntried }, state) {
  code.files = files;
  about = { title, isUntried };
  part("draft-state").textContent = state;
}

function keep(changes) {
  about = { ...about, ...changes };
  const isKept = draft.write({ ...about, files: code.files });
  part("draft-state").textContent = isKept
    ? `Draft from ${about.title}, kept in this ${setup.author ? "browser" : "tab"}`
    : "This browser keeps no draft: download your code";
}

function complain(refusal) {
  part("signed-out").hidden = !(refusal instanceof SignedOut);
  part("refusal").hidden = !refusal?.message;
  part("refusal").textContent = refusal?.message ?? "";
}

/** Makes an action tell of its refusal. */
const telling =
  (action) =>
  async (...given) => {
    complain(null);
    try {
      await action(...given);
    } catch (thrown) {
      if (!(thrown instanceof Refusal)) throw thrown;
      complain(thrown);
    }
  };

function signIn(wantsRun) {
  keep({ wantsRun });
  location.assign(part("workbench").dataset.entrance);
}

async function showTrial(trial) {
  const answer = await follow(trial, complain);
  if (!answer) return;
  code.mark((error = answer.error));
  return error;
}

const run = telling(async () => {
  const button = part("run");
  if (!button || button.ariaDisabled) return;
  if (!setup.author) return signIn(true);
  const { files } = code;
  button.ariaDisabled = "true";
  const { trial } = await askFor("run/", { files, venue: Number(part("venue").value) }).finally(
    () => (button.ariaDisabled = null),
  );
  if (about.isUntried) keep({ isUntried: JSON.stringify(files) !== JSON.stringify(code.files) });
  code.mark(null);
  part("summary").scrollIntoView(); // the replay is to come below it
  if (await showTrial(trial)) code.reveal(error, { focus: false });
});

const submit = telling(async () => {
  const { page } = await askFor("submit/", { files: code.files });
  draft.discard(); // the page opens with that version from now on
  location.assign(page);
});

const download = telling(async () => {
  const { files } = code;
  const [[name, text], ...others] = Object.entries(files);
  const file = others.length ? await (await ask("download/", { files })).blob() : new Blob([text]);
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: others.length ? "controller.zip" : name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});

const mayReplace = (what) =>
  !about.isUntried || confirm(`Your draft has changes that you have not run. Replace it with ${what}?`);

const open = telling(async (path) => {
  const opened = path ? await askFor(path) : setup.starter;
  if (!mayReplace(opened.title)) return;
  show(opened, "");
  keep({ isUntried: false });
});

const BUTTONS = {
  "#run": run,
  "#open": () => part("open-dialog").showModal(),
  "#download": download,
  "#submit": () => (setup.author ? part("submit-dialog").showModal() : signIn(false)),
  "#confirm-submit": submit,
  "[data-open]": ({ open: path }) => open(path),
  "[data-show]": telling(({ show: trial }) => showTrial(trial)),
  "[data-go-to-error]": () => code.reveal(error, { focus: true }),
  "[data-telemetry]": ({ telemetry: tick }) => openTelemetry(tick ? Number(tick) : null),
};

document.addEventListener("click", ({ target }) => {
  for (const [selector, action] of Object.entries(BUTTONS)) {
    const button = target.closest(selector);
    if (button) action(button.dataset);
  }
});

document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  // The draft is always saved, and the browser would offer to save the page.
  if (event.key === "s" || event.key === "Enter") event.preventDefault();
  if (event.key === "Enter" && !event.repeat) run();
});

// Whoever is signed in may have changed meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

function begin() {
  const own = draft.read();
  show(own ?? setup.opening, `Opened ${setup.opening.title}`);
  if (own) keep({});
  if (!setup.author) return;
  draft.follow((changed) => show(changed, "Draft changed in another tab"));

  const visitors = new Draft(setup.competition, null);
  const brought = visitors.read();
  visitors.discard();
  if (brought?.isUntried && mayReplace("what you wrote before signing in")) {
    show(brought, "");
    keep({});
  }
  const version = Number(new URLSearchParams(location.search).get("version"));
  if (version) {
    history.replaceState(null, "", location.pathname); // a reload must keep the draft
    open(`versions/${version}/`);
  }
  if (brought?.wantsRun) run();
  else if (setup.latestTrial) telling(showTrial)(setup.latestTrial);
}

begin();
