// A field for each $parameter. The cookbook's start with the newest roadmap, its paper and drift.

import { get } from "../lib/api.js";
import { el, field, fill } from "../lib/dom.js";

// Their values are ids, which stay text even if they look like numbers.
const IDS = ["paper", "roadmap", "drift"];

export async function parameterFields() {
  const newest = async (path) => (await get(path, { limit: 1 })).items[0];
  const [roadmap, drift] = await Promise.all([newest("/roadmaps"), newest("/drifts")]);
  const texts = new Map([
    ["paper", roadmap?.paper],
    ["roadmap", roadmap?.id],
    ["drift", drift?.id],
  ]);
  const element = el("div.parameters");
  let names = [];

  function show(statement, state) {
    names = [...new Set([...statement.matchAll(/\$(\w+)/g)].map((match) => match[1]))];
    for (const name of names) texts.set(name, state[`$${name}`] ?? texts.get(name) ?? "");
    fill(element, names.map(fieldFor));
  }

  function fieldFor(name) {
    const oninput = (event) => texts.set(name, event.target.value);
    const placeholder = IDS.includes(name) ? `a ${name}'s id` : "text, or JSON";
    return field(`$${name}`, el("input", { value: texts.get(name), placeholder, oninput }));
  }

  const each = (pair) => Object.fromEntries(names.map((name) => pair(name, texts.get(name))));
  return {
    element,
    show,
    values: () => each((name, text) => [name, IDS.includes(name) ? text : parsed(text)]),
    inAddress: () => each((name, text) => [`$${name}`, text]),
  };
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
