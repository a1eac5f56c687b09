// Small charts of a value by period. Each value is also written out.

import { el, svg } from "../lib/dom.js";

const [WIDTH, TOP, FLOOR, HEIGHT] = [360, 24, 126, 150];
// With more periods than this, only some are named.
const MOST_NAMED = 6;

export function barChart(caption, periods, values, written) {
  const width = Math.min(44, (0.62 * WIDTH) / periods.length);
  const bar = ({ x, y }) =>
    svg("rect", { x: x - width / 2, y, width, height: Math.max(1, FLOOR - y), rx: 3 });
  return chart(caption, periods, values, written, (points) => points.map(bar));
}

export function lineChart(caption, periods, values, written) {
  return chart(caption, periods, values, written, (points) => [
    svg("polyline", { points: points.map(({ x, y }) => `${x},${y}`).join(" ") }),
    points.map(({ x, y }) => svg("circle", { cx: x, cy: y, r: 4.5 })),
  ]);
}

function chart(caption, periods, values, written, marks) {
  const known = values.filter((value) => value !== null);
  const [least, most] = [Math.min(0, ...known), Math.max(1e-9, ...known)];
  const every = Math.ceil(periods.length / MOST_NAMED);
  const places = periods.map(({ name }, at) => ({
    name,
    value: values[at],
    isNamed: (periods.length - 1 - at) % every === 0,
    x: ((at + 0.5) * WIDTH) / periods.length,
    y: FLOOR - ((FLOOR - TOP) * (values[at] - least)) / (most - least),
  }));
  const text = ({ value }) => (value === null ? "too rare" : written(value));
  const labels = (place) => [
    svg("text.value", { x: place.x, y: place.y - 9 }, text(place)),
    svg("text", { x: place.x, y: HEIGHT - 6 }, place.name.replace(/-\d\d(\d\d)$/, "–$1")),
  ];
  const reading = places.map((place) => `${place.name}: ${text(place)}`).join("; ");
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": reading },
    svg("line", { x1: 0, x2: WIDTH, y1: FLOOR, y2: FLOOR }),
    marks(places.filter(({ value }) => value !== null)),
    places.filter(({ isNamed }) => isNamed).map(labels),
  );
  return el("figure.chart", el("figcaption", caption), picture);
}
