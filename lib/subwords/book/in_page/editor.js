// Gives each cell tagged in-page an editor and a Run button. Python is fetched on the first Run.

const WORKER = new URL("../python/worker.js", document.currentScript.src);
const ABSENT = "This copy of the book cannot run Python in the page. In a clone of the book, type “make serve”, " +
  "and open the address that it prints. Your edits can also be pasted into the chapter's notebook.";
const INDENT = "    ";
let worker = null, stopRunning = null;

// Where storage is full or forbidden, edits simply last until the page is closed.
function stored(key, text) {
  try {
    if (text === undefined) return localStorage.getItem(key);
    text === null ? localStorage.removeItem(key) : localStorage.setItem(key, text);
  } catch {
    return null;
  }
}

function execute(code, { onText, onRunning, onEnd }) {
  stopRunning?.();
  if (location.protocol === "file:") return onEnd(ABSENT);
  const end = (status, result) => {
    stopRunning = null;
    if (!result) {
      worker.terminate();
      worker = null;
    }
    onEnd(status, result);
  };
  stopRunning = () => end("Stopped.");
  worker ??= new Worker(WORKER, { type: "module" });
  worker.onerror = () => end(ABSENT);
  worker.onmessage = ({ data }) => {
    if (data.text) onText(data.text);
    else if (data.running) onRunning();
    else if (data.absent) end(ABSENT);
    else if (data.crashed) end(`Python crashed, and will start afresh. ${data.crashed}`);
    else if (data.result) end(data.result.error ? "Stopped by an error." : "Finished.", data.result);
  };
  worker.postMessage(code);
}

// Tab indents, as in any editor, except just after Escape or on arriving, so that the keyboard is never trapped.
function editingKeys(area, run) {
  let tabLeaves = true;
  // Unlike setting the value, this keeps the undo history.
  const type = (text) => document.execCommand("insertText", false, text);
  area.addEventListener("blur", () => { tabLeaves = true; });
  area.addEventListener("pointerdown", () => { tabLeaves = false; });
  area.addEventListener("keydown", (event) => {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    // The theme would turn the page on an arrow key.
    event.stopPropagation();
    if (event.isComposing || key === "Shift" || (key === "Tab" && (tabLeaves || shiftKey))) return;
    tabLeaves = key === "Escape";
    if (key !== "Tab" && key !== "Enter") return;
    event.preventDefault();
    const before = area.value.slice(0, area.selectionStart), line = before.slice(before.lastIndexOf("\n") + 1);
    const selected = area.value.slice(area.selectionStart, area.selectionEnd);
    if (key === "Tab") type(INDENT + selected.replace(/\n(?=.)/g, `\n${INDENT}`));
    else if (shiftKey || ctrlKey || metaKey) run();
    else type(`\n${line.match(/^ */)[0]}${/:\s*$/.test(line) ? INDENT : ""}`);
  });
}

function charts({ losses, epochs, words, cosines }) {
  return [
    losses ? lossChart([losses], losses, epochs) : [],
    cosines ? heatmap(words, cosines.flat()) : [],
  ].flat();
}

function addEditor(cell) {
  const original = cell.querySelector(".cell_input pre").textContent.trimEnd();
  const section = cell.closest("section");
  const key = `subwords:${location.pathname}#${section.id}`;
  const title = section.querySelector("h1, h2, h3").textContent.replace(/#$/, "");
  const area = el("textarea", {
    "aria-label": `Python code: ${title}`, wrap: "off", spellcheck: false, autocapitalize: "off", autocorrect: "off",
  });
  const numbers = el("pre", { class: "numbers", "aria-hidden": true });
  const status = statusLine(), output = el("pre", { class: "printed", role: "log" }), figures = div("columns");
  const stop = button("Stop", () => stopRunning?.()), start = button("Run", run, { class: "on" });
  let undone = null;
  const reset = button("Reset", () => {
    const text = undone ?? original, edits = area.value;
    area.value = text;
    changed();
    // One stray tap must not lose an answer.
    if (text === original && edits !== original) [undone, reset.textContent] = [edits, "Undo reset"];
  });

  function changed() {
    [undone, reset.textContent] = [null, "Reset"];
    area.rows = area.value.split("\n").length;
    numbers.textContent = Array.from({ length: area.rows }, (_, at) => at + 1).join("\n");
    stored(key, area.value === original ? null : area.value);
  }

  function run() {
    stopRunning?.();
    output.replaceChildren();
    figures.replaceChildren();
    status.textContent = worker ? "Running…" : "Starting Python. The first time, this fetches 19 MB…";
    stop.disabled = false;
    execute(area.value, {
      onText: (text) => output.append(text),
      onRunning: () => { status.textContent = "Running…"; },
      onEnd(message, result = {}) {
        if (document.activeElement === stop) start.focus();
        [status.textContent, stop.disabled] = [message, true];
        if (result.error) output.append(result.error);
        figures.replaceChildren(...charts(result));
      },
    });
  }

  area.value = stored(key) ?? original;
  area.addEventListener("input", changed);
  editingKeys(area, run);
  // What the cell printed when the book was made stands until the first run, also where nothing can run.
  if (area.value === original && !cell.matches(".tag_exercise")) output.append(cell.querySelector(".cell_output pre")?.textContent ?? "");
  changed();
  stop.disabled = true;
  const keys = el("span", { class: "keys" }, "Shift+Enter runs. Esc, then Tab, leaves the editor.");
  cell.before(div("explorable live runnable tex2jax_ignore mathjax_ignore",
    div("panel", div("code", numbers, area), div("controls", start, stop, reset, keys), status, output, figures)));
  cell.classList.add("replaced");
}

addEventListener("DOMContentLoaded", () => document.querySelectorAll(".cell.tag_in-page").forEach(addEditor));
