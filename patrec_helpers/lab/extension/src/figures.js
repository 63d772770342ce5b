// Finding the course's live figures in a notebook.
export const VIEW = "application/vnd.jupyter.widget-view+json";

export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

// A live figure's output has a picture with an alt text, and its plain text has the readout below that name.
export const isFigure = ({ data, metadata }) =>
  Boolean(metadata?.["image/png"]?.alt) && [data["text/plain"]].flat().join("").includes("\n");

export const figuresOf = (model) =>
  [...model.cells].flatMap(({ outputs }) =>
    Array.from({ length: outputs?.length ?? 0 }, (_, index) => ({ outputs, index, output: outputs.get(index) })).filter(
      ({ output }) => isFigure(output),
    ),
  );

// Call `watch` once for every notebook that is open or will be, whether or not its tab is in front.
export function forEvery(notebooks, watch) {
  const start = (panel) => panel.context.ready.then(() => watch(panel));
  notebooks.forEach(start);
  notebooks.widgetAdded.connect((_, panel) => start(panel));
}
