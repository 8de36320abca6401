/** @import { State } from "./engine.js" */
import { Buttons } from "./buttons.js";
import { find, onClick, setText, showError, showNotice } from "./dom.js";
import { onDrop } from "./drop.js";
import { Engine, fetchModule } from "./engine.js";
import { Guide } from "./guide.js";
import { Intake } from "./intake.js";
import { Levels } from "./levels.js";
import { Overlay } from "./overlay.js";
import { Painting } from "./painting.js";
import { Panel } from "./panel.js";
import { Screen } from "./screen.js";
import { Settings } from "./settings.js";
import { Shelf } from "./shelf.js";

const TICK_MS = 1000 / 60;
/** After a longer pause, such as a hidden tab, the game goes on rather than catching up. */
const LONGEST_FRAME_MS = 100;

addEventListener("error", (event) => showError(event.error));
addEventListener("unhandledrejection", (event) => showError(event.reason));
onClick("dismiss", () => showError(null));

const { module, instance } = await fetchModule();
const engine = new Engine(instance);
const overlay = new Overlay();
const guide = new Guide(engine, module, overlay);
const painting = new Painting(engine);
const screen = new Screen(engine, painting, overlay);
const settings = new Settings(engine, () => panel.refresh());
const panel = new Panel(engine, () => settings.keep());
const buttons = new Buttons(() => engine.send("restart"));
let title = "";
let isDemo = false;

const shelf = new Shelf();
const levels = new Levels(engine, shelf, (canvas, name) => {
  title = name;
  showNotice("");
  overlay.clear();
  painting.open(canvas);
  panel.refresh();
});
const intake = new Intake(engine, shelf, levels, settings);
onDrop((drop) => levels.inTurn(async () => intake.receive(await drop)));

onClick("restart", () => engine.send("restart"));
onClick("demo", () => engine.send({ demo: !isDemo }));
onClick("save", () => settings.save(levels.options));
onClick("reset", () => settings.reset());

// A control that keeps the focus after a click would take the game's keys. One reached by Tab may.
addEventListener("click", ({ target, detail }) => {
  const clicked = "button, summary, .choice, .inline, .controls";
  // A click on a label goes on to focus its input.
  if (target instanceof Element && target.closest(clicked) && detail > 0) {
    setTimeout(() => screen.focus());
  }
});
addEventListener("drop", () => screen.focus());
let isPointing = false;
addEventListener("pointerdown", () => {
  isPointing = true;
});
addEventListener("keydown", ({ key, target }) => {
  isPointing = false;
  const isField = target instanceof Element && target.matches("#options input, #level");
  if (isField && (key === "Enter" || key === "Escape")) screen.focus();
});
addEventListener("change", ({ target }) => {
  if (isPointing && target instanceof HTMLSelectElement) screen.focus();
});

/** @param {State} state */
function showStatus({ feet, stance, ticks, coins, caption, demo, notice }) {
  const hero = find("hero", HTMLElement);
  setText(hero, `${stance} at ${feet.join(", ")}`);
  hero.dataset.ticks = String(ticks);
  setText(find("caption", HTMLElement), caption ?? title);
  setText(find("coins", HTMLElement), coins[1] ? `● ${coins.join("/")}` : "");
  setText(find("demo", HTMLElement), demo ? "Take over" : "Watch it play");
  isDemo = demo;
  if (notice !== null) showNotice(notice);
}

let previous = 0;
// Half a tick in hand keeps a 60 Hz display's jitter from giving one frame two ticks and the next none.
let owed = TICK_MS / 2;

/** @param {number} now */
function frame(now) {
  requestAnimationFrame(frame);
  owed += Math.min(Math.max(now - previous, 0), LONGEST_FRAME_MS);
  previous = now;
  if (owed < TICK_MS) return;
  for (; owed >= TICK_MS; owed -= TICK_MS) {
    if (!guide.isPlanning) guide.afterTick(engine.tick(buttons.take()));
  }
  const state = screen.draw();
  showStatus(state);
  guide.show(state);
}

try {
  settings.restore();
  painting.open("");
} catch (error) {
  showError(error);
}
panel.refresh();
screen.focus();
requestAnimationFrame((start) => {
  previous = start;
  frame(start);
});
