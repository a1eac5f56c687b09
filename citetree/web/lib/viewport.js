// A window onto something large. It scrolls natively, pans by dragging, and sets --zoom.

import { el } from "./dom.js";
import { icon } from "./icons.js";

const [LEAST, MOST, STEP] = [0.15, 4, 1.25];
const DRAG_PIXELS = 4;

/** `changed` is called after each zoom and resize. */
export function viewport(label, changed) {
  const frame = el("div.viewport", { role: "region", "aria-label": label, tabindex: 0 });
  const reading = el("button", { onclick: () => zoomTo(1), title: "Actual size (0)" }, "100%");
  let zoom = 1;

  /** Keeps the point `at` of the window where it is. */
  function zoomTo(wanted, at = { x: frame.clientWidth / 2, y: frame.clientHeight / 2 }) {
    const across = (frame.scrollLeft + at.x) / frame.scrollWidth;
    const down = (frame.scrollTop + at.y) / frame.scrollHeight;
    zoom = Math.min(MOST, Math.max(LEAST, wanted));
    frame.style.setProperty("--zoom", zoom);
    frame.classList.toggle("close-up", zoom >= STEP);
    reading.textContent = `${Math.round(100 * zoom)}%`;
    frame.scrollTo(across * frame.scrollWidth - at.x, down * frame.scrollHeight - at.y);
    changed();
  }

  function fit() {
    const { clientWidth, clientHeight, scrollWidth, scrollHeight } = frame;
    zoomTo(zoom * Math.min(clientWidth / scrollWidth, clientHeight / scrollHeight));
  }

  const zoomBy = (factor, at) => zoomTo(zoom * factor, at);
  const keys = { "+": STEP, "=": STEP, "-": 1 / STEP };
  frame.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey) return;
    if (event.key === "0") zoomTo(1);
    else if (keys[event.key]) zoomBy(keys[event.key]);
  });
  zoomByGesture(frame, zoomBy);
  panByDragging(frame);
  new ResizeObserver(() => requestAnimationFrame(changed)).observe(frame);

  const button = (name, title, onclick) =>
    el("button", { onclick, title, "aria-label": title }, icon(name));
  const controls = el(
    "div.zoom",
    button("minus", "Zoom out", () => zoomBy(1 / STEP)),
    reading,
    button("plus", "Zoom in", () => zoomBy(STEP)),
    button("fit", "Fit it all", fit),
  );
  return { frame, controls, zoomTo, fit };
}

/** Ctrl and the wheel, which is also a touchpad's pinch; or two fingers on a screen. */
function zoomByGesture(frame, zoomBy) {
  const inside = (x, y) => {
    const box = frame.getBoundingClientRect();
    return { x: x - box.left, y: y - box.top };
  };
  const onWheel = (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const turn = Math.max(-30, Math.min(30, event.deltaY));
    zoomBy(Math.exp(-turn / 150), inside(event.clientX, event.clientY));
  };
  let apart = 0;
  const onTouch = (event) => {
    const [one, other] = event.touches;
    const before = event.type === "touchmove" && apart;
    apart = other ? Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) : 0;
    if (!before || !apart) return;
    const middle = inside((one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2);
    zoomBy(apart / before, middle);
  };
  frame.addEventListener("wheel", onWheel, { passive: false });
  frame.addEventListener("touchstart", onTouch, { passive: true });
  frame.addEventListener("touchmove", onTouch, { passive: true });
}

function panByDragging(frame) {
  let start = null;
  frame.addEventListener("pointerdown", (event) => {
    const isOnContent = event.target !== frame && event.pointerType === "mouse" && !event.button;
    start = isOnContent && { event, left: frame.scrollLeft, top: frame.scrollTop };
  });
  frame.addEventListener("pointermove", (event) => {
    if (!start || !event.buttons) return;
    const [x, y] = [start.event.clientX - event.clientX, start.event.clientY - event.clientY];
    // With the pointer captured, the click that ends a drag misses the paper under it.
    if (Math.hypot(x, y) > DRAG_PIXELS) frame.setPointerCapture(event.pointerId);
    if (frame.hasPointerCapture(event.pointerId)) frame.scrollTo(start.left + x, start.top + y);
  });
  frame.addEventListener("pointerup", () => {
    start = null;
  });
}
