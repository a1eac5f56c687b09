// The arrow keys go from paper to paper, so that a hundred papers are one stop for Tab.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// Straying sideways counts this many times, which keeps Up and Down within a track.
const STRAYING = 6;

export function walkByArrows(frame) {
  frame.addEventListener("keydown", (event) => {
    const direction = DIRECTIONS[event.key];
    const from = event.target.closest(".paper");
    if (!direction || !from || event.altKey || event.metaKey) return;
    event.preventDefault();
    const next = nearest(from, frame.querySelectorAll(".paper"), direction);
    next?.focus({ preventScroll: true });
    next?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  frame.addEventListener("focusin", (event) => {
    if (event.target.matches(".paper")) makeTabStop(frame, event.target);
  });
}

export function makeTabStop(frame, button) {
  frame.querySelector('.paper[tabindex="0"]')?.setAttribute("tabindex", -1);
  button?.setAttribute("tabindex", 0);
}

function nearest(from, buttons, [across, down]) {
  const start = from.getBoundingClientRect();
  let [best, least] = [null, Infinity];
  for (const button of buttons) {
    const box = button.getBoundingClientRect();
    const [x, y] = [box.left - start.left, box.top - start.top];
    const ahead = x * across + y * down;
    const distance = ahead + (down ? STRAYING : 1.5) * Math.abs(x * down - y * across);
    if (ahead > 2 && distance < least) [best, least] = [button, distance];
  }
  return best;
}
