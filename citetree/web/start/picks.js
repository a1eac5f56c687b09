// Papers picked from searches, to trace together.

import { get } from "../lib/api.js";
import { chainList } from "../lib/chains.js";
import { el, fill } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { openRoadmapOf } from "../lib/jobs.js";
import { working } from "../lib/toast.js";

export function picks() {
  const [element, chain] = [el("div.picks"), el("div", { role: "status" })];
  const titles = new Map();

  function draw() {
    const ids = [...titles.keys()];
    const item = ([id, title]) => {
      const about = { "aria-label": `Leave out ${title}`, onclick: () => drop(id) };
      return el("li", el("span", title), el("button.plain", about, icon("close")));
    };
    const link = async () =>
      fill(chain, chainList(await get("/path", { one: ids[0], other: ids[1] })));
    const together = { onclick: () => openRoadmapOf(ids) };
    fill(chain);
    fill(
      element,
      ids.length > 0 && [
        el("ul", [...titles].map(item)),
        el(
          "div.row",
          ids.length === 1 && el("span.soft", "Add another, to trace them together."),
          ids.length > 1 && el("button.main", together, "Trace their shared ancestry"),
          ids.length === 2 &&
            el("button", { onclick: () => working("Searching…", link) }, "How are they linked?"),
        ),
        chain,
      ],
    );
  }

  function drop(id) {
    titles.delete(id);
    draw();
  }

  function adder({ id, title }) {
    const onclick = () => {
      titles.set(id, title ?? id);
      draw();
    };
    const about = { "aria-label": `Add ${title ?? id} to a set`, title: "Add to a set of papers" };
    return el("button.plain", { ...about, onclick }, icon("plus"));
  }

  return { element, adder };
}
