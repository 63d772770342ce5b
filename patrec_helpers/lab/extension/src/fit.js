// Give a slide the largest type at which all of it is in view, even with its longest answer unfolded.

// Type sizes, as shares of the screen's height
const LARGEST = 0.054;
const WRAP_BELOW = 0.027; // code keeps its lines whole, unless that makes the type smaller than this
const SMALLEST = 0.02;

const WIDE = ".patrec-part, .jp-RenderedHTMLCommon, .jp-OutputArea-output, pre, mjx-container[display]";

// Open the longest of each set of options, and every other fold. Which is the longest depends on the size of the type.
function unfold(folds) {
  const heights = new Map();
  for (const fold of folds) {
    fold.open = true;
    heights.set(fold, fold.offsetHeight - fold.firstElementChild?.offsetHeight);
  }
  for (const fold of folds.toSorted((a, b) => heights.get(a) - heights.get(b))) fold.open = true;
}

export function fit(slide, body) {
  const room = slide.clientHeight;
  if (!room) return;
  const wide = [...body.querySelectorAll(WIDE)];
  const folds = [...body.querySelectorAll("details")];
  const wereOpen = folds.filter((fold) => fold.open);
  const fits = (size) => {
    slide.style.fontSize = `${size}px`;
    unfold(folds);
    return body.offsetHeight <= room && wide.every((node) => node.scrollWidth <= node.clientWidth + 1);
  };
  const search = (wrap) => {
    slide.classList.toggle("patrec-wrap", wrap);
    let [low, high] = [SMALLEST * innerHeight, LARGEST * innerHeight];
    while (high - low > 0.25) {
      const middle = (low + high) / 2;
      [low, high] = fits(middle) ? [middle, high] : [low, middle];
    }
    return low;
  };

  const whole = search(false);
  fits(whole < WRAP_BELOW * innerHeight ? search(true) : whole);
  body.style.marginTop = `${Math.max(0, 0.4 * (room - body.offsetHeight))}px`;
  for (const fold of folds) fold.open = wereOpen.includes(fold);
  slide.dataset.fitted = "";
}
