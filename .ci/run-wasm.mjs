// Cargo's runner for the determinism tests on bare WebAssembly, where a test cannot print.
// A test that fails traps, which ends this script with an error.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

let replayed = false;

/** @param {bigint} digest */
function report(digest) {
  replayed = true;
  console.log(`replayed: ${BigInt.asUintN(64, digest).toString(16).padStart(16, "0")}`);
}

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2] ?? ""), {
  runner: { report },
});
const { main } = instance.exports;
assert(typeof main === "function", "the module is not a test program");
assert.equal(main(0, 0), 0, "the tests failed");
assert(replayed, "the replay test did not run");
