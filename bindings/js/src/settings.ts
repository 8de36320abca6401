// `Rules` and a `Feel`, to and from the rows of `settings.rs`.

import * as check from "./check.js";
import { engine } from "./engine.js";
import { STYLES } from "./names.js";
import * as reply from "./reply.js";

/** What a body does about slopes, stairs and ceilings. Lengths are whole pixels. */
export interface Rules {
  /** `"classic"` is the GameMaker loop, and `"topDown"` has no floor. The default is `"platformer"`. */
  style?: (typeof STYLES)[number];
  /** The steepest walkable slope, in pixels up for each pixel across. The default is 2. */
  slopeMax?: number;
  /** The tallest stair. The default is 0. */
  stepMax?: number;
  /** How far a jump is shifted to miss a ceiling's corner. The default is 0. */
  cornerNudge?: number;
  /** The same for a body that moves sideways. */
  sideNudge?: number;
  /** The same for a body that falls. */
  fallNudge?: number;
  /** What each pixel of rise takes off a move, such as 0.4. The default is 0. */
  uphillCost?: number;
  /** The same for each pixel that it sinks. */
  downhillCost?: number;
  /** Whether it slides down ground that is too steep. It does unless its style is classic. */
  slideSteep?: boolean;
  /** Whether it stops at the edge of its floor. The default is false. */
  stopAtLedges?: boolean;
}

/** How a controller runs and jumps. Speeds are pixels a tick, and each default is in brackets. */
export interface Feel {
  /** The top speed (1.5). */
  runSpeed?: number;
  /** Ticks from rest to the top speed, on the ground (6). */
  ticksToRun?: number;
  /** Ticks from the top speed to rest, with no direction held (as `ticksToRun`). */
  ticksToStop?: number | null;
  /** The same with the opposite direction held (as `ticksToRun`). */
  ticksToTurn?: number | null;
  /** As `ticksToRun`, in the air (9). */
  airTicksToRun?: number;
  /** As `ticksToStop`, in the air (as `airTicksToRun`). */
  airTicksToStop?: number | null;
  /** As `ticksToTurn`, in the air (as `airTicksToRun`). */
  airTicksToTurn?: number | null;
  /** How high a held jump goes, in whole pixels (28). */
  jumpHeight?: number;
  /** How long a held jump rises. With `jumpHeight` it sets gravity (15). */
  ticksToApex?: number;
  /** Letting go of jump makes a short hop (true). */
  variableJump?: boolean;
  /** How many more jumps it has in the air (0). */
  airJumps?: number;
  /** How long after leaving a ledge a jump still works (6). */
  coyoteTicks?: number;
  /** How long before landing a press of jump still counts (5). */
  bufferTicks?: number;
  /** Multiplies gravity, and so changes a jump's height (1). */
  gravityScale?: number;
  /** Multiplies gravity on the way down (1). */
  fallGravity?: number;
  /** Multiplies gravity from the top of a held jump, until it falls at `apexSpeed` (1). */
  apexGravity?: number;
  /** The fall at which `apexGravity` ends (1). */
  apexSpeed?: number;
  /** The fastest fall (3). */
  fallSpeed?: number;
  /** How far it is blown to its right on each tick (0). */
  wind?: number;
  /** Down and jump drop it through a one-way (true). */
  dropThrough?: boolean;
  /** It keeps the speed of a lift or a belt that it leaves (true). */
  liftMomentum?: boolean;
  /** By how many pixels it is moved out of a solid (4). */
  unstickRadius?: number;
  /** The top speed while it crouches (0.5). */
  crouchSpeed?: number;
  /** The speed on a ladder, and of reeling a rope (1). */
  climbSpeed?: number;
  /** Holding towards a wall slows a fall (true). */
  wallSlide?: boolean;
  /** The fastest such fall (0.75). */
  wallSlideSpeed?: number;
  /** It can jump off a wall (true). */
  wallJump?: boolean;
  /** A wall jump's sideways speed (4/3 of `runSpeed`). */
  wallJumpSpeed?: number | null;
  /** How many pixels from a wall that works (2). */
  wallJumpReach?: number;
  /** For how long left and right are ignored after it (8). */
  wallJumpLockTicks?: number;
  /** How long after leaving a wall it still works (0). */
  wallCoyoteTicks?: number;
  /** Holding grab beside a wall climbs it (false). */
  wallClimb?: boolean;
  /** The speed of that climb (0.75). */
  wallClimbSpeed?: number;
  /** It catches a ledge that it falls past (false). */
  ledgeGrab?: boolean;
  /** A dash's length. At 0 it cannot dash (0). */
  dashTicks?: number;
  /** A dash's speed (4). */
  dashSpeed?: number;
  /** By how many pixels a dash can clip a corner and still slip round (4). */
  dashNudge?: number;
  /** How much a slope speeds it up or slows it, in pixels a tick squared (0). */
  slopeGravity?: number;
  /** It runs up walls and round loops (false). */
  loops?: boolean;
  /** Any slower, it falls off a wall or a ceiling (2.5). */
  loopSpeed?: number;
  /** The top speed that the buttons give in water (1). */
  swimSpeed?: number;
  /** The upward speed of a stroke (2). */
  strokeSpeed?: number;
  /** The share of its speed that water takes on each tick (0.125). */
  waterDrag?: number;
  /** The share of its weight that water bears. Above 1 it floats (0.75). */
  buoyancy?: number;
  /** How hard left and right pump a swing, in pixels a tick squared (0.03125). */
  swingPush?: number;
}

type Table = "rules" | "feel";
type Setting = { name: string; kind: string; follows: boolean };

const tables: Partial<Record<Table, { settings: Setting[]; names: string[] }>> = {};

function describe(table: Table) {
  if (!tables[table]) {
    const lines = engine()
      .describe_settings(table === "feel")
      .trim()
      .split("\n");
    const settings = lines.map((line) => {
      const [name = "", kind = "", mark] = line.split(" ");
      return { name, kind, follows: mark === "?" };
    });
    const names = settings.map((it) => it.name);
    tables[table] = { settings, names: table === "rules" ? ["style", ...names] : names };
  }
  return tables[table];
}

function toRow(table: Table, given: object): number[] {
  const { settings, names } = describe(table);
  const values = check.options(given, table, names) as Record<string, unknown>;
  return settings.map(({ name, kind, follows }) => {
    const value = values[name];
    if (value === undefined || (value === null && follows)) return Number.NaN;
    if (kind === "switch") return Number(check.flag(value, name));
    return kind === "whole" ? check.whole(value, name) : check.finite(value, name);
  });
}

/** The shortest decimal that gives the same 65,536ths, so that 0.4 is not 0.399993896. */
function shortest(exact: number): number {
  const rounded = [0, 1, 2, 3, 4, 5].map((digits) => Number(exact.toFixed(digits)));
  return rounded.find((it) => Math.round(Math.fround(it) * 65536) === exact * 65536) ?? exact;
}

function fromRow(table: Table) {
  const row = reply.list(reply.number);
  const entries = describe(table).settings.map(({ name, kind }, index) => {
    const value = row[index] as number;
    return [name, kind === "switch" ? value !== 0 : Number.isNaN(value) ? null : shortest(value)];
  });
  return Object.fromEntries(entries);
}

/** @internal */
export function rulesRow(rules: Rules): Float64Array {
  const row = toRow("rules", rules);
  const { style = "platformer" } = rules;
  return Float64Array.of(...row, check.choice(style, "style", STYLES));
}

/** @internal */
export const feelRow = (feel: Feel): Float64Array => Float64Array.from(toRow("feel", feel));

/** @internal */
export const readRules = (): Required<Rules> => ({
  ...fromRow("rules"),
  style: reply.named(STYLES),
});

/** @internal */
export const readFeel = (): Required<Feel> => fromRow("feel");
