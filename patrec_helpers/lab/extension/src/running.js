// One button makes a lesson's figures live, and running a lesson leaves the reader where they are.
import { element, figuresOf, forEvery, VIEW } from "./figures.js";

export function activate(app, notebooks, { NotebookActions, Widget }) {
  const { runAll, runCells } = NotebookActions;
  NotebookActions.runAll = (notebook, ...rest) =>
    notebook.model && figuresOf(notebook.model).length
      ? runCells(notebook, notebook.widgets, ...rest)
      : runAll(notebook, ...rest);

  async function run({ content, sessionContext }) {
    await sessionContext.ready;
    if (sessionContext.session?.kernel?.status === "dead") await sessionContext.shutdown();
    if (!sessionContext.session?.kernel)
      await sessionContext.changeKernel({ name: app.serviceManager.kernelspecs.specs.default });
    await runCells(content, content.widgets, sessionContext);
  }

  forEvery(notebooks, (panel) => {
    const banner = new Widget();
    const button = element("button", { textContent: "▶ Run this lesson" });
    banner.addClass("patrec-banner");
    banner.node.append(button, "Its figures are still pictures until it has run.");
    panel.contentHeader.addWidget(banner);

    const update = () => {
      if (panel.isDisposed) return;
      const figures = figuresOf(panel.model);
      banner.setHidden(button.disabled || !figures.length || figures.some(({ output }) => output.data[VIEW]));
    };
    button.onclick = async () => {
      button.disabled = true;
      update();
      await run(panel).finally(() => {
        button.disabled = false;
        update();
      });
    };
    let soon;
    panel.model.contentChanged.connect(() => {
      clearTimeout(soon);
      soon = setTimeout(update, 100);
    }, panel);
    update();
  });
}
