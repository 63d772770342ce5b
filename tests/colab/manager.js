// A stand-in for Colab's custom widget manager, on the same widget libraries. It follows src/manager.ts in
// github.com/googlecolab/colab-cdn-widget-manager wherever that differs from JupyterLab:
// - A model is made only when somebody asks for it, from the state that the host has kept.
// - A message's buffers are Uint8Arrays.
// - A message counts as handled once it is sent, so nothing is held back for a busy kernel.
// The test provides `stateOf`, `toKernel` and `fromKernel`. Buffers cross in base 64.
import * as base from "@jupyter-widgets/base";
import { ManagerBase } from "@jupyter-widgets/base-manager";
import * as controls from "@jupyter-widgets/controls";
import "@jupyter-widgets/controls/css/widgets.built.css";

const modules = { "@jupyter-widgets/base": base, "@jupyter-widgets/controls": controls };
const models = new Map();
const listeners = new Map();
const bytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

function commOf(id) {
  return {
    comm_id: id,
    on_msg: (listener) => listeners.set(id, listener),
    on_close() {},
    send(data, callbacks) {
      const idle = () => callbacks?.iopub?.status?.({ content: { execution_state: "idle" } });
      window.toKernel(id, JSON.parse(JSON.stringify(data))).then(idle);
      return "";
    },
  };
}

class Manager extends ManagerBase {
  async loadClass(name, module) {
    return modules[module][name];
  }

  async get_model(id) {
    if (!models.has(id)) models.set(id, this.make(id));
    return models.get(id);
  }

  async make(id) {
    const { state, paths, buffers } = await window.stateOf(id);
    base.put_buffers(state, paths, buffers.map(bytes));
    const { _model_name: model_name, _model_module: model_module, _model_module_version: model_module_version } = state;
    return this.new_model({ model_name, model_module, model_module_version, model_id: id, comm: commOf(id) }, state);
  }
}

// anywidget's script calls this.
window.define = (needs, make) => {
  modules.anywidget = make(...needs.map((name) => modules[name]));
};

window.showWidget = async (id) => {
  const manager = new Manager();
  const view = await manager.create_view(await manager.get_model(id));
  view.luminoWidget.processMessage({ type: "before-attach" });
  document.body.append(view.el);
  view.luminoWidget.processMessage({ type: "after-attach" });
  listen();
};

async function listen() {
  for (const { id, data, buffers } of await window.fromKernel())
    listeners.get(id)?.({ content: { comm_id: id, data }, buffers: buffers.map(bytes) });
  setTimeout(listen, 10);
}
