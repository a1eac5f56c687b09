// The papers that this visitor opens: the path that recommendations follow, and clicks to store.

import { get, post, server } from "../lib/api.js";

const VISITOR = "citetree.visitor";
// As in training: a pause of ten minutes starts a new path.
const PAUSE_MILLISECONDS = 600_000;
const LONGEST_PATH = 20;
// A write makes the embedded database's readers wait, so clicks go in batches.
const BATCH_MILLISECONDS = 15_000;
const LARGEST_BATCH = 100;

export function trail(path) {
  const isRecorded = !server.public && !navigator.globalPrivacyControl;
  let [visited, unsent, timer] = [[], [], null];

  function visit({ id }) {
    const [last, at] = [visited.at(-1), Date.now()];
    if (last && at - last.at >= PAUSE_MILLISECONDS) visited = [];
    if (visited.at(-1)?.paper !== id) {
      visited = [...visited, { paper: id, at }].slice(-LONGEST_PATH);
      if (isRecorded) unsent.push(visited.at(-1));
      if (unsent.length >= LARGEST_BATCH) send();
      timer ??= setTimeout(send, BATCH_MILLISECONDS);
    }
  }

  /** A card that came from the address or from Find ends the path, but was no click. */
  function next({ id }) {
    const papers = [...visited.map(({ paper }) => paper), id].map((paper) => ["path", paper]);
    return get(`${path}/recommendations`, papers);
  }

  function send() {
    const clicks = unsent.map(({ paper, at }) => ({
      paper,
      seconds_ago: Math.max(0, Date.now() - at) / 1000,
    }));
    clearTimeout(timer);
    [unsent, timer] = [[], null];
    if (!clicks.length) return;
    // A reader can do nothing about a lost click, and is not troubled with it.
    post(`${path}/clicks`, { visitor: visitor(), clicks }, { keepalive: true }).catch(() => {});
  }

  function end() {
    send();
    removeEventListener("pagehide", send);
  }

  addEventListener("pagehide", send);
  return { visit, next, end };
}

function visitor() {
  if (!localStorage.getItem(VISITOR)) {
    localStorage.setItem(VISITOR, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  }
  return localStorage.getItem(VISITOR);
}
