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

  // Until the first frame, and until the last change before the page falls quiet.
  async show(tab) {
    const start = performance.now();
    let changed = start;
    const observer = new MutationObserver(() => changed = performance.now());
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    [...document.querySelectorAll("[role=tab]")].findLast(found => found.textContent == tab).click();
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    const painted = performance.now() - start;
    while (find(".job") || performance.now() - changed < 1500) await new Promise(done => setTimeout(done, 100));
    observer.disconnect();
    return [painted, changed - start];
  },

  async confirmAll(texts) {
    for (const text of texts) {
      await until(() => find(`${READY} #target`));
      const [field, row] = [find("#target"), find(".open-row > .number").textContent];
      field.select();
      document.execCommand("insertText", false, text);
      field.dispatchEvent(new KeyboardEvent("keydown", { code: "Enter", key: "Enter", ctrlKey: true, bubbles: true }));
      await until(() => (find(`${READY} > .number`)?.textContent ?? row) != row);
    }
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
