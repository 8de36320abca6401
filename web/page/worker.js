// A second copy of the game, which does the searching so that the page never waits for it. It gets
// every command that the page's copy gets, and the library is deterministic, so the two stay alike.

/** @import { ToGuide, FromGuide } from "./guide.js" */
import { Engine } from "./engine.js";

/** @type {Engine | undefined} */
let engine;
let wantsGround = false;
let isThinking = false;
/** How many changes it has been told of. */
let edition = 0;
/** A message to itself comes after those of the page, and sooner than a timer. */
const later = new MessageChannel();

/** @param {FromGuide} message */
const tell = (message) => postMessage(message);

addEventListener("message", (/** @type {MessageEvent<ToGuide>} */ { data }) => {
  if ("module" in data) engine = new Engine(new WebAssembly.Instance(data.module));
  else if ("overlay" in data) wantsGround = data.overlay;
  else if ("plan" in data) tell({ edition, plan: attempt(() => engine?.plan()) ?? null });
  else {
    edition = data.edition;
    engine?.repeat(data.request, data.file);
  }
  if (!isThinking) later.port1.postMessage(null);
  isThinking = true;
});

later.port2.onmessage = () => {
  const thought = attempt(() => engine?.think(wantsGround));
  if (thought) tell({ edition, thought });
  isThinking = Boolean(thought && thought !== "ready");
  if (isThinking) later.port1.postMessage(null);
};

/**
 * @template T
 * @param {() => T} work
 */
function attempt(work) {
  try {
    return work();
  } catch (error) {
    tell({ edition, fault: error instanceof Error ? error.message : String(error) });
  }
}
