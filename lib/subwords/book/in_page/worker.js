// Runs cells away from the page, so that an endless loop can be stopped by ending this worker.

const MOST_CHARACTERS = 20000;
let printed = 0;

function stream() {
  const decoder = new TextDecoder();
  return {
    write(bytes) {
      if (printed <= MOST_CHARACTERS) {
        const text = decoder.decode(bytes, { stream: true }).slice(0, MOST_CHARACTERS + 1 - printed);
        printed += text.length;
        postMessage({ text: printed > MOST_CHARACTERS ? `${text}\n[The rest is not shown.]\n` : text });
      }
      return bytes.length;
    },
  };
}

async function start() {
  const { loadPyodide } = await import("./pyodide.mjs");
  const python = await loadPyodide();
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const name of ["numpy.zip", "subwords.zip"]) {
    const response = await fetch(name);
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    python.unpackArchive(await response.arrayBuffer(), "zip", { extractDir });
  }
  python.setStdout(stream());
  python.setStderr(stream());
  python.setStdin({ error: true });
  python.runPython("import importlib, sys; importlib.invalidate_caches(); sys.stdout.reconfigure(write_through=True)");
  return python.pyimport("subwords.book.in_page.session").run_cell;
}

const started = start().catch(() => null);

onmessage = async ({ data: code }) => {
  const runCell = await started;
  if (!runCell) return postMessage({ absent: true });
  postMessage({ running: true });
  printed = 0;
  try {
    postMessage({ result: JSON.parse(runCell(code)) });
  } catch (problem) {
    postMessage({ crashed: String(problem).slice(0, 200) });
  }
};
