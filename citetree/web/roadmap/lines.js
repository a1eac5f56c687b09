// The lines between papers' dots: the tree, and the chosen paper's citations.

import { svg } from "../lib/dom.js";

/** Each drawn paper's dot, in the sheet's own pixels, which a zoom does not change. */
export function centresOn(sheet, model) {
  const frame = sheet.getBoundingClientRect();
  const scale = sheet.offsetWidth / frame.width || 1;
  const centres = new Map();
  for (const dot of sheet.querySelectorAll(".paper .dot")) {
    const { left, top, width, height } = dot.getBoundingClientRect();
    centres.set(model.papers.get(dot.parentElement.dataset.id), {
      x: (left + width / 2 - frame.left) * scale,
      y: (top + height / 2 - frame.top) * scale,
    });
  }
  return Object.assign(centres, { width: sheet.offsetWidth, height: sheet.offsetHeight });
}

/** One path for each timeline. It passes over papers that the filters hide. */
export function timelines(model, centres) {
  const segment = (paper) => {
    let next = paper.next;
    while (!centres.has(next)) next = next.next;
    const [{ x, y }, to] = [centres.get(paper), centres.get(next)];
    // The funnel lies just above the paper, or just below it.
    const away = model.isForward ? 1 : -1;
    const at = (offset) => to.y + away * offset;
    if (next === model.query)
      return `M${x},${y}V${at(44)}C${x},${at(8)} ${to.x},${at(38)} ${to.x},${to.y}`;
    return `M${x},${y}V${at(Math.min(26, Math.abs(y - to.y)))}Q${x},${at(8)} ${to.x},${to.y}`;
  };
  return model.tracks.flatMap((track) =>
    ["secondary", "primary"].map((timeline) => {
      const papers = track.papers.filter((p) => p.timeline === timeline && centres.has(p));
      return svg(`path.${timeline}`, { d: papers.map(segment).join(""), stroke: track.colour });
    }),
  );
}

export function citations(paper, centres) {
  const from = centres.get(paper);
  if (!from) return [];
  const curve = (other) => {
    const to = centres.get(other);
    // Bowed, so that two papers on one timeline are not joined along it.
    const bow = Math.min(36, Math.hypot(to.x - from.x, to.y - from.y) / 5);
    const middle = (from.y + to.y) / 2;
    return `M${from.x},${from.y}C${from.x - bow},${middle} ${to.x - bow},${middle} ${to.x},${to.y}`;
  };
  const drawn = (papers) => papers.filter((other) => centres.has(other)).map(curve);
  return [
    svg("path.references", { d: drawn(paper.references).join("") }),
    svg("path.citing", { d: drawn(paper.citedBy).join("") }),
  ];
}
