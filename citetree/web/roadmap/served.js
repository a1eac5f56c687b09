// A stored roadmap, with what only a server can add: edits, downloads and learned recommendations.

import { download, get, server } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { menu } from "../lib/menu.js";
import { working } from "../lib/toast.js";
import { editsOf } from "./edits.js";
import { trail } from "./trail.js";
import { roadmapView } from "./view.js";

// Each is [format, suffix, name, what it is for].
const FORMATS = [
  ["html", "html", "Web page", "This view, as one file to share"],
  ["svg", "svg", "SVG", "A picture for print"],
  ["text", "txt", "Text", "The tree"],
  ["json", "json", "JSON", "For your own code"],
  ["mrt", "mrt.json", "MRT JSON", "With embeddings, for the MRT viewer"],
];

export async function servedRoadmap(id) {
  const path = `/roadmaps/${id}`;
  let data = await get(`${path}/view`);
  const reload = async () => {
    data = await get(`${path}/view`);
    view.replace(data);
  };
  const edits = server.public ? null : editsOf(path, () => data, reload);
  const visits = trail(path);
  const item = ([format, suffix, name, hint]) => {
    const file = `${data.query.id.replace(/[^\w.-]+/g, "_")}.${suffix}`;
    const save = () => download(`${path}?format=${format}`, file);
    return [name, hint, () => working("Preparing the file…", save)];
  };
  const view = roadmapView(data, {
    points: async () => (await get(`${path}/map`)).points,
    visit: visits.visit,
    next: visits.next,
    edits,
    buttons: [
      edits && el("button", { onclick: edits.rebuild }, icon("sliders"), el("span", "Rebuild")),
      menu([icon("download"), el("span", "Download")], FORMATS.map(item)),
    ],
  });
  const leave = () => {
    view.leave();
    visits.end();
  };
  return { ...view, leave };
}
