// Talks to the worker that finds the reachable ground and plans the hero's errands.

/** @import { Engine, Plan, State, Thought } from "./engine.js" */
/** @import { Overlay } from "./overlay.js" */
import { find, setText, showError, showNotice } from "./dom.js";

/**
 * @typedef {{module: WebAssembly.Module} | {overlay: boolean} | {plan: true}
 *   | {edition: number, request: unknown, file?: Uint8Array}} ToGuide
 * @typedef {{edition: number} & ({thought: Thought} | {plan: Plan | null} | {fault: string})}
 *   FromGuide
 */

export class Guide {
  #engine;
  #overlay;
  #worker = new Worker("worker.js", { type: "module" });
  #switch = find("reach", HTMLInputElement);
  /** Counts the commands other than idle ticks. A plan from before the last one is of no use. */
  #edition = 0;
  /** While the worker plans, no tick may run, or the plan would be for the past. */
  isPlanning = false;
  #wasFollowing = false;
  #progress = "";

  /**
   * Make it before the engine gets any command.
   * @param {Engine} engine
   * @param {WebAssembly.Module} module
   * @param {Overlay} overlay
   */
  constructor(engine, module, overlay) {
    this.#engine = engine;
    this.#overlay = overlay;
    this.#post({ module });
    engine.onCommand = (request, file) => {
      if (!(request instanceof Object && "tick" in request)) this.#edition++;
      this.#post({ edition: this.#edition, request, file });
    };
    // A mouse over the picture may be about to send the hero, so the search gets a head start.
    const screen = find("screen", HTMLElement);
    const isAiming = () => screen.matches(":hover") && find("go", HTMLInputElement).checked;
    const order = () => this.#post({ overlay: this.#switch.checked || isAiming() });
    this.#switch.addEventListener("change", order);
    screen.addEventListener("mouseenter", order);
    screen.addEventListener("mouseleave", order);
    order();
    this.#worker.addEventListener("message", ({ data }) => this.#receive(data));
    this.#worker.addEventListener("error", ({ message }) => this.#fail(message));
  }

  /**
   * Call it after each tick.
   * @param {boolean} needsPlan
   */
  afterTick(needsPlan) {
    // A plan that runs out in mid-jump must be continued on the very next tick.
    if (needsPlan && this.#wasFollowing) this.#askForPlan();
    this.#wasFollowing &&= !needsPlan;
  }

  /** @param {State} state */
  show({ needs_plan, search }) {
    const isStale = this.#switch.checked && !this.#overlay.isOf(search);
    const isBusy = isStale || (needs_plan && !this.isPlanning);
    const summary = this.#switch.checked ? this.#overlay.summary : "";
    setText(find("search", HTMLElement), isBusy ? `Searching${this.#progress}` : summary);
    find("legend", HTMLElement).hidden = !this.#switch.checked;
  }

  /** @param {ToGuide} message */
  #post(message) {
    this.#worker.postMessage(message);
  }

  #askForPlan() {
    if (!this.isPlanning) this.#post({ plan: true });
    this.isPlanning = true;
  }

  /** @param {FromGuide} message */
  #receive(message) {
    const isCurrent = message.edition === this.#edition;
    if ("fault" in message) return this.#fail(message.fault);
    if ("plan" in message) {
      this.isPlanning = false;
      if (message.plan && isCurrent) this.#follow(message.plan);
    } else if (message.thought === "ready") {
      if (isCurrent) this.#askForPlan();
    } else if ("ground" in message.thought) {
      this.#overlay.setGround(message.thought);
      this.#progress = "";
    } else {
      const { progress } = message.thought;
      this.#progress = progress ? `: ${Math.floor(100 * progress)}%` : "";
    }
  }

  /** @param {Plan} plan */
  #follow({ inputs, is_last, trail = [], falls_short }) {
    this.#engine.send({ follow: { inputs, is_last } });
    this.#wasFollowing = !is_last;
    this.#overlay.trail = trail;
    showNotice(falls_short ? "No route found. The hero goes as near as it can." : "");
  }

  /** @param {string} cause */
  #fail(cause) {
    showError(`The search failed: ${cause}`);
    this.isPlanning = this.#switch.checked = false;
    this.#post({ overlay: false });
    this.#engine.send({ demo: false });
  }
}
