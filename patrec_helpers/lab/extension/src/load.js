// The two calls with which JupyterLab loads a prebuilt extension, written out so that there is no build step.
// The folder is not called "static", as is usual, because JupyterLab tells browsers to keep those files for good.
(() => {
  const folder = document.currentScript.src;
  let shared;
  const borrow = async (name) => (await Object.values(shared[name])[0].get())();

  async function plugins() {
    const packages = ["@jupyterlab/attachments", "@jupyterlab/notebook", "@lumino/widgets"];
    const lab = Object.assign({}, ...(await Promise.all(packages.map(borrow))));
    for (const name of ["lesson.css", "show.css"]) {
      const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL(name, folder) });
      document.head.append(link);
    }
    return ["show", "stills", "running", "folds"].map((name) => ({
      id: `patrec:${name}`,
      autoStart: true,
      requires: [lab.INotebookTracker],
      activate: async (app, notebooks) => (await import(new URL(`${name}.js`, folder))).activate(app, notebooks, lab),
    }));
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.patrec = {
    init(scope) {
      shared = scope;
    },
    async get() {
      const module = { __esModule: true, default: await plugins() };
      return () => module;
    },
  };
})();
