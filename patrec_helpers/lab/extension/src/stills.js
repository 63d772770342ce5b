// A live figure whose kernel has gone becomes a still: its last picture, readout and setting, as plain HTML.
import { element, figuresOf, forEvery, isFigure, VIEW } from "./figures.js";

const STOPPED = "This figure has stopped: its kernel is gone. To revive it, click “Run this lesson”, or run all cells.";
const text = (words) => element("p", { textContent: words }).outerHTML;
const joined = (lines) => [lines].flat().join("");
const lastSeen = (data) => globalThis.patrec?.stills.get(data[VIEW]?.model_id);
const framed = (html) => `<div class="patrec-still">${html}<p><b>${STOPPED}</b></p></div>`;

// From what this page saw last, or what was saved, or else the picture that the cell first showed.
function still({ data, metadata }) {
  if (lastSeen(data)) return framed(lastSeen(data).html());
  if (data["text/html"]) return data["text/html"];
  const src = `data:image/png;base64,${joined(data["image/png"])}`;
  const image = element("img", { src, ...metadata["image/png"] });
  return framed(image.outerHTML + text(joined(data["text/plain"]).replace(/.*\n/, "")));
}

function freeze(figures, alive = {}) {
  for (const { outputs, index, output } of figures) {
    // The cell may have run again while the kernel was being asked.
    if (outputs.get(index) !== output || !output.data[VIEW] || output.data[VIEW].model_id in alive) continue;
    const saved = output.toJSON();
    saved.data["text/html"] = still(saved);
    delete saved.data[VIEW];
    outputs.set(index, saved);
  }
}

async function check(panel) {
  await panel.sessionContext.ready;
  if (panel.isDisposed) return;
  const [kernel, figures] = [panel.sessionContext.session?.kernel, figuresOf(panel.model)];
  if (!kernel || ["dead", "restarting", "autorestarting"].includes(kernel.status)) return freeze(figures);

  // A lost connection may come back, so the figures only pause.
  const connected = kernel.connectionStatus === "connected";
  panel.toggleClass("patrec-offline", !connected);
  for (const cell of panel.content.widgets) {
    for (const figure of cell.outputArea?.node.querySelectorAll(".patrec-live") ?? []) figure.inert = !connected;
  }
  if (!connected || !figures.some(({ output }) => output.data[VIEW])) return;
  freeze(figures, (await kernel.requestCommInfo({ target_name: "jupyter.widget" })).content.comms);
}

// Changing a live output would draw its widgets again, so the still goes only into what is written to the file.
function saveStills(model) {
  const toJSON = model.toJSON.bind(model);
  model.toJSON = () => {
    const notebook = toJSON();
    for (const output of notebook.cells.flatMap((cell) => cell.outputs ?? []).filter(isFigure)) {
      if (lastSeen(output.data)?.moved) output.data = { ...output.data, "text/html": still(output) };
    }
    return notebook;
  };
}

export function activate(_, notebooks) {
  forEvery(notebooks, (panel) => {
    const { sessionContext } = panel;
    const recheck = () => check(panel).catch(() => {}); // a kernel that goes while it is asked brings another check
    saveStills(panel.model);
    sessionContext.kernelChanged.connect(recheck, panel);
    sessionContext.connectionStatusChanged.connect(recheck, panel);
    sessionContext.statusChanged.connect((_, status) => /dead|restarting/.test(status) && recheck(), panel);
    recheck();
  });
}
