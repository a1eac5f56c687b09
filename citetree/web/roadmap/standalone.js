// Starts the roadmap of a single file, which holds its own data.

import { address } from "../lib/address.js";
import { roadmapView } from "./view.js";

const { roadmap, points } = JSON.parse(document.getElementById("values").textContent);
const view = roadmapView(roadmap, { points: async () => points });
const show = () => view.show(address().parameters);

document.querySelector("main").replaceChildren(view.element);
addEventListener("hashchange", show);
show();
