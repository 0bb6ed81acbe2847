// Runs in each page before the page's own scripts. Times are in milliseconds.
window.firsts = {};
(function watch() {
  const seen = (selector) => [...document.querySelectorAll(selector)].some((e) => e.checkVisibility());
  if (!firsts.text && seen("h1")) firsts.text = performance.now();
  if (seen(".fp-wounds input")) firsts.widget = performance.now();
  else setTimeout(watch, 10);
})();

/** From the last message sent to Python until its answer, the only long message, came back. */
let trip = 0;
window.WebSocket = class extends WebSocket {
  constructor(...details) {
    super(...details);
    this.addEventListener("message", ({ data }) => {
      if ((data.byteLength ?? data.length) > 5000) trip = performance.now() - this.sent;
    });
  }
  send(data) {
    this.sent = performance.now();
    super.send(data);
  }
};

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const nextFrame = () => new Promise(requestAnimationFrame).then(() => pause(0));

/** From `act` until the widget has drawn Python's answer, and the browser has laid it out. */
function answered(widget, act) {
  return new Promise((resolve) => {
    const start = performance.now();
    act();
    const watcher = new MutationObserver(() => {
      if (widget.ariaBusy !== "false") return;
      watcher.disconnect();
      widget.getBoundingClientRect();
      resolve(performance.now() - start);
    });
    watcher.observe(widget, { attributeFilter: ["aria-busy"] });
  });
}

/** Move the chapter's last calculator as soon as it is drawn. Gives the clock's time of the answer. */
window.firstAnswer = async (chapter) => {
  const within = chapter ? `[data-chapter="${chapter}"]` : "";
  const path = `${within} .fp-wounds.fp-full [data-path="attacker.accuracy"] input`;
  while (!document.querySelector(path)) await pause(5);
  const slider = document.querySelector(path);
  slider.value = slider.value === "1" ? 2 : 1;
  const act = () => slider.dispatchEvent(new Event("input", { bubbles: true }));
  await answered(slider.closest(".fp-widget"), act);
  return performance.timeOrigin + performance.now();
};

/** A hand that drags moves again with the next frame. One that taps rests between moves. */
window.timeSlider = async (slider, rest) => {
  const [times, trips] = [[], []];
  for (let move = 0; move < 80; move++) {
    slider.value = 1 + (move % 5);
    const act = () => slider.dispatchEvent(new Event("input", { bubbles: true }));
    times.push(await answered(slider.closest(".fp-widget"), act));
    trips.push(trip);
    await (rest ? pause(rest) : nextFrame());
  }
  return { times, trips };
};

/** The mouse button is already down on the piece, at (x, y). */
window.timeDrag = async (board, [x, y]) => {
  const widget = board.closest(".fp-widget");
  const move = (step) => {
    const at = { clientX: x + 10 + 4 * (step % 40), clientY: y + 3 * (step % 20) };
    board.dispatchEvent(new PointerEvent("pointermove", { ...at, pointerId: 1, bubbles: true }));
  };
  const times = [];
  for (let step = 0; step < 60; step++) {
    times.push(await answered(widget, () => move(step)));
    await nextFrame();
  }
  // A flick: far more moves than Python could answer one by one.
  for (let step = 0; step < 200; step++) {
    move(step);
    await pause(1);
  }
  return { times, backlog: await answered(widget, () => move(7)) };
};
