// A slide: copies of some cells, so that nothing done to it can reach the notebook, and what the clicker does there.
import { element, isFigure, VIEW } from "./figures.js";
import { fit } from "./fit.js";

const kind = (cell) => cell.model.getMetadata("slideshow")?.slide_type;
const source = (cell) => cell.model.sharedModel.getSource();
const startsSlide = (cell) => ["slide", "subslide"].includes(kind(cell));
const isShown = (cell) => !["notes", "skip"].includes(kind(cell)) && cell.model.type !== "raw";

// The cells of each slide, with its notes.
export function deck({ widgets }) {
  const starts = widgets.flatMap((cell, index) => (startsSlide(cell) ? [index] : []));
  return starts.map((start, n) => widgets.slice(start, starts[n + 1]));
}

// The numbered list under "Try this", if it is among the notes that follow a figure.
function stepWords(later) {
  const end = later.findIndex((cell) => cell.model.type === "code");
  const notes = later.slice(0, end < 0 ? undefined : end).filter((cell) => !isShown(cell));
  const after = notes.map(source).join("\n\n").split("**Try this**")[1] ?? "";
  return after.match(/^(\d+\. .*\n?( +.*\n?)*)+/m)?.[0];
}

// A browser would start a line with the full stop that follows a formula. Code and displayed formulas stay as they are.
const unbroken = (text) =>
  text.replace(/(`+)[\s\S]*?\1|\$\$[\s\S]*?\$\$|\\\$|\$[^$]+\$([.,;:?)]*)/g, (found, _, marks) =>
    marks ? `<span class="patrec-unbroken">${found}</span>` : found,
  );

export class Slide {
  node = element("section", { className: "patrec-slide", inert: true });
  body = element("div", { className: "patrec-body" });
  widgets = [];

  constructor(cells, panel, lab, host) {
    Object.assign(this, { lab, rendermime: panel.content.rendermime });
    host.append(this.node);
    this.node.append(this.body);
    let group = this.body;
    const rendered = cells.filter(isShown).map((cell) => {
      if (kind(cell) === "fragment") {
        group = this.body.appendChild(element("div", { className: "patrec-fragment", inert: true }));
      }
      const part = group.appendChild(element("div", { className: "patrec-part" }));
      if (cell.model.type === "code") return this.code(cell, part, cells.slice(cells.indexOf(cell) + 1));
      return this.markdown(source(cell), part, cell.model.attachments);
    });
    this.ready = Promise.all(rendered).then(() => {
      this.resizes = new ResizeObserver(() => requestAnimationFrame(() => fit(this.node, this.body)));
      for (const node of [this.node, this.body]) this.resizes.observe(node);
    });
  }

  // What the clicker does before it turns the slide. Each beat knows whether it is `done`, and can be done and undone.
  get beats() {
    return [...this.body.querySelectorAll(".patrec-fragment, .patrec-part")].flatMap((node) =>
      node.matches(".patrec-part") ? [...unfolds(node), ...steps(node)] : [reveal(node)],
    );
  }

  revealAll() {
    for (const fragment of this.body.querySelectorAll(".patrec-fragment")) reveal(fragment).set(true);
  }

  attach(widget, host) {
    this.widgets.push(widget);
    this.lab.Widget.attach(widget, host);
    return widget;
  }

  async markdown(text, host, attachments) {
    const { rendermime, lab } = this;
    const resolver = attachments && new lab.AttachmentsResolver({ parent: rendermime.resolver, model: attachments });
    const widget = this.attach(rendermime.clone({ resolver }).createRenderer("text/markdown"), host);
    await widget.renderModel(rendermime.createModel({ data: { "text/markdown": unbroken(text) } }));
    const name = Math.random(); // of a prediction's options, only one is open at a time
    for (const option of options(widget.node)) option.name = name;
  }

  async code(cell, part, later) {
    const outputs = cell.model.outputs.toJSON();
    // A picture speaks for itself: the one statement that calls it would only take room.
    const isPicture = outputs.some(({ data }) => data?.["image/png"]) && !/\n[^\s)]/.test(source(cell));
    const input = isPicture || this.markdown(`\`\`\`\`python\n${source(cell)}\n\`\`\`\``, part);
    this.attach(cell.cloneOutputArea(), part);
    part.classList.toggle(
      "patrec-not-run",
      outputs.some((output) => isFigure(output) && !output.data[VIEW]),
    );
    const words = stepWords(later);
    part.addEventListener("click", ({ target }) => noteStep(part, target), { capture: true });
    await Promise.all([
      input,
      words && this.markdown(words, part.appendChild(element("div", { className: "patrec-words" }))),
    ]);
  }

  dispose() {
    this.resizes?.disconnect();
    for (const widget of this.widgets) widget.dispose();
  }
}

const reveal = (fragment) => ({
  done: !fragment.inert,
  set: (done) => fragment.toggleAttribute("inert", !done),
});

const folds = (node) => [...node.querySelectorAll("details")];
const options = (node) => folds(node).filter((fold) => /^[A-Z]\. /.test(fold.querySelector("summary")?.textContent));

// Of a prediction's options, the clicker unfolds only the right one.
const unfolds = (part) =>
  folds(part)
    .filter((fold) => !fold.name || fold.querySelector("p > strong")?.textContent === "Right.")
    .map((fold) => ({ done: fold.open, set: (done) => fold.toggleAttribute("open", done) }));

const buttons = (part) => [...part.querySelectorAll(".patrec-reset, .patrec-step")]; // Reset is step 0

const steps = (part) =>
  buttons(part)
    .slice(1)
    .map((_, n) => ({ done: part.step > n, set: (done) => buttons(part)[done ? n + 1 : n].click() }));

// The clicker goes on from a step that was chosen by hand, too.
function noteStep(part, target) {
  const step = buttons(part).indexOf(target.closest("button"));
  if (step < 0) return;
  part.step = step;
  part.querySelectorAll(".patrec-words ol > li").forEach((words, n) => {
    words.ariaCurrent = n + 1 === step;
  });
}
