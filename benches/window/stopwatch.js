// Stopwatches inside the page, for sitting.rs. Times are in milliseconds.

const find = selector => document.querySelector(selector);
const READY = ".open-row[aria-busy=false]";

const until = holds => new Promise(done => {
  const observer = new MutationObserver(() => holds() && (observer.disconnect(), done()));
  if (holds()) done();
  else observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
});

// Milliseconds since `start`, once the page is laid out.
const since = start => (document.body.offsetHeight, performance.now() - start);

const call = request => window.__TAURI__.core.invoke("call", { request: JSON.stringify(request) });

window.bench = {
  keys: [],
  frames: [],
  confirms: [],

  async open() {
    const start = performance.now();
    find(".recent button").click();
    await until(() => find(".people button") || find(READY));
    find(".people button")?.click();
    await until(() => find(`${READY} #target`));
    return since(start);
  },

  async roundTrips(requests) {
    const times = [];
    for (const request of requests) {
      const start = performance.now();
      await call(request);
      times.push(performance.now() - start);
    }
    return times;
  },
};

let pressed;
addEventListener("keydown", event => {
  const start = pressed = performance.now();
  if (event.ctrlKey && event.code == "Enter") {
    const row = find(".open-row > .number").textContent;
    until(() => (find(`${READY} > .number`)?.textContent ?? row) != row).then(() => bench.confirms.push(since(start)));
  }
}, { capture: true });

// The last listener: by now the page's own have run, and so has all the redrawing that they queued.
addEventListener("input", () => {
  const start = pressed;
  bench.keys.push(since(start));
  requestAnimationFrame(() => setTimeout(() => bench.frames.push(performance.now() - start)));
});
