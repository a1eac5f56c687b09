// The tracks one below the other, newest paper first: for a narrow screen, or for reading through.

import { el } from "../lib/dom.js";
import { paperButton } from "./paper.js";
import { trackHeader } from "./tracks.js";

export function listSheet(model, shown, rename) {
  const section = (track) => {
    const papers = track.papers.filter((paper) => shown.has(paper)).reverse();
    return el(
      "section.track",
      { style: { "--colour": track.colour } },
      trackHeader(track, model.tracks[0], rename),
      papers.map((paper) => paperButton(paper)),
    );
  };
  return { element: el("div.sheet.list", model.tracks.map(section)) };
}
