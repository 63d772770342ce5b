// A lesson's folds are answers, and the options of its predictions. lesson.css gives them their look.
import { forEvery } from "./figures.js";

export function activate(_, notebooks) {
  forEvery(notebooks, (panel) => {
    panel.addClass("patrec-lesson");
    // A double click would open the cell's source, and so give every answer away.
    panel.node.addEventListener(
      "dblclick",
      (event) => event.target.closest("summary") && event.stopPropagation(),
      true,
    );
  });
}
