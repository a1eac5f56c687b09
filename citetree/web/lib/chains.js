// A chain of citations, each paper citing the next.

import { el, outside } from "./dom.js";

/** `action` may give a paper what a click on it does. Otherwise it links to the paper. */
export function chainList({ papers }, action = () => null) {
  const item = (paper) => {
    const onclick = action(paper);
    const title = onclick
      ? el("button.link", { onclick }, paper.title)
      : outside(paper.url, "a", paper.title);
    return el("li", title, " ", el("small", paper.byline));
  };
  return el("ol.chain", papers.map(item));
}
