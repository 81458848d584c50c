// The dialog in which a stretch of a replay is chosen, recorded and saved as a video.

import { setText } from "../elements.js";
import { formatTime } from "../format.js";
import { HEIGHT, WIDTH, Filming } from "./filming.js";
import { record } from "./recording.js";

const LONGEST_S = 120;
const SHORTEST_S = 0.5;
const USUAL_S = 10;

export function attach(viewer) {
  const { parts, player } = viewer;
  const from = { field: parts.clipFrom, bar: parts.clipFromBar };
  const to = { field: parts.clipTo, bar: parts.clipToBar };
  const tell = (text) => setText(parts.clipStatus, text);
  let filming = null;
  let recording = null;

  function open() {
    filming = new Filming(viewer);
    parts.clipPreview.append(filming.canvas);
    const length = Math.floor(filming.length * 10 + 1e-6) / 10;
    const start = Math.max(0, Math.min(filming.openedAt, length - USUAL_S));
    from.bar.max = to.bar.max = length;
    from.bar.value = start;
    to.bar.value = start + USUAL_S;
    for (const end of [to, from]) slide(end);
    parts.clipDialog.showModal();
    from.field.focus();
  }

  function slide({ field, bar }) {
    field.value = formatTime(bar.valueAsNumber, 1);
    preview(bar);
  }

  function type({ field, bar }) {
    const seconds = parseTime(field.value);
    if (Number.isNaN(seconds)) return;
    bar.value = seconds;
    preview(bar);
  }

  function preview(bar) {
    tell("");
    filming.seek(bar.valueAsNumber);
  }

  async function save() {
    const [start, end] = [from, to].map(({ field }) => parseTime(field.value));
    const fault = faultOf(start, end, filming.length);
    if (fault) return tell(fault);
    const { signal } = (recording = new AbortController());
    const name = `${filming.title} ${start}-${end} s`;
    setBusy(true);
    tell("Recording…");
    try {
      const onProgress = (share) => (parts.clipProgress.value = share);
      const video = await record(filming, { start, end, signal, onProgress });
      download(video, `${name}.${video.type.replace("video/", "")}`);
      tell(`Saved ${(end - start).toFixed(1)} s, ${(video.size / 1e6).toFixed(1)} MB.`);
    } catch (error) {
      tell(signal.aborted ? "Cancelled." : `The clip could not be made: ${error.message}`);
    } finally {
      recording = null;
      setBusy(false);
    }
  }

  function setBusy(isBusy) {
    parts.clipEnds.disabled = isBusy;
    parts.clipProgress.hidden = !isBusy;
    parts.clipProgress.value = 0;
    setText(parts.clipRecord, isBusy ? "Cancel" : "Record");
    parts.clipRecord.focus();
  }

  setText(
    parts.clipLimit,
    `Up to ${LONGEST_S / 60} minutes, at ${WIDTH} × ${HEIGHT}, with the present camera. ` +
      "It is made in this browser, and waits while the tab is hidden.",
  );
  parts.clip.onclick = open;
  for (const end of [from, to]) {
    end.bar.oninput = () => slide(end);
    end.field.oninput = () => type(end);
  }
  parts.clipForm.onsubmit = (event) => {
    event.preventDefault();
    if (recording) recording.abort();
    else save();
  };
  parts.clipDialog.onclose = () => {
    recording?.abort();
    filming.end();
    filming = null;
  };
  // A channel may move on to another match at any time.
  player.on("programme", () => filming && player.show !== filming.show && parts.clipDialog.close());

  return { text: () => (parts.clip.hidden = !player.replaying) };
}

/** From such as 1:07.3 or 67,3. NaN for anything else. */
function parseTime(text) {
  const [, minutes = 0, seconds] = text.trim().match(/^(?:(\d+):)?(\d+(?:[.,]\d*)?)$/) ?? [];
  return seconds ? Math.round((60 * minutes + Number(seconds.replace(",", "."))) * 1e3) / 1e3 : NaN;
}

function faultOf(start, end, length) {
  const seconds = end - start;
  if (Number.isNaN(seconds)) return "Write a time as minutes and seconds, such as 1:07.5.";
  if (end > length + 1e-6) return `The replay ends at ${formatTime(length, 1)}.`;
  if (seconds < SHORTEST_S - 1e-6)
    return `The end must be at least ${SHORTEST_S} s after the start.`;
  if (seconds > LONGEST_S + 1e-6) return `That is longer than ${LONGEST_S / 60} minutes.`;
  return "";
}

function download(file, name) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(file);
  link.click();
  // The browser may still be reading it, and does not say when it has done.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
