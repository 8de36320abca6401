import { Buttons } from "./buttons.js";
import { showError } from "./dom.js";
import { Engine } from "./engine.js";
import { Levels } from "./levels.js";
import { Panel } from "./panel.js";
import { Screen } from "./screen.js";

const TICK_MS = 1000 / 60;
/** After a longer pause, such as a hidden tab, the game goes on rather than catching up. */
const LONGEST_FRAME_MS = 100;

addEventListener("error", (event) => showError(event.error));

const engine = await Engine.start();
const screen = new Screen(engine);
const panel = new Panel(engine);
const buttons = new Buttons(() => engine.send("restart"));
new Levels(engine, () => screen.focus());

// A control that keeps the focus after a click would take the game's keys. One reached by Tab may.
addEventListener("click", ({ target, detail }) => {
  const control =
    target instanceof Element && target.closest("button, .choice, .inline, .controls");
  // A click on a label goes on to focus its input.
  if (control && detail > 0) setTimeout(() => screen.focus());
});

let previous = 0;
// Half a tick in hand keeps a 60 Hz display's jitter from giving one frame two ticks and the next none.
let owed = TICK_MS / 2;

/** @param {number} now */
function frame(now) {
  requestAnimationFrame(frame);
  owed += Math.min(Math.max(now - previous, 0), LONGEST_FRAME_MS);
  previous = now;
  if (owed < TICK_MS) return;
  for (; owed >= TICK_MS; owed -= TICK_MS) engine.send({ tick: buttons.take() });
  screen.draw();
  panel.show(engine.state());
}

screen.focus();
requestAnimationFrame((start) => {
  previous = start;
  frame(start);
});
