// A figure's files, each fetched when it is first wanted. One that fails is fetched again at the next wish.
import { element } from "../../../patrec_helpers/live/browser/grips.js";

const KEPT = 60; // pictures of one figure, in memory

export class Files {
  pictures = new Map();

  constructor(folder) {
    this.folder = folder;
  }

  script(name) {
    return new Promise((deliver, onerror) => {
      document.head.append(element("script", { src: `${this.folder}/${name}`, deliver, onerror }));
    });
  }

  picture({ picture }) {
    if (!this.pictures.has(picture)) {
      const image = new Image();
      const loading = new Promise((resolve, onerror) => {
        Object.assign(image, { onload: () => resolve(image), onerror, src: `${this.folder}/${picture}.webp` });
      });
      loading.catch(() => this.pictures.delete(picture));
      this.pictures.set(picture, loading);
      if (this.pictures.size > KEPT) this.pictures.delete(this.pictures.keys().next().value);
    }
    return this.pictures.get(picture);
  }
}
