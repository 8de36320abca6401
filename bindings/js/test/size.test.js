// The core module's size, and the packing that it relies on.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { filesOf, gzipped } from "../tools/size.js";

test("the core module is at most 150 KB gzipped, with all that it imports", () => {
  const files = filesOf("index.js");
  assert.match(files.join(" "), /^index\.js shared-\S+\.js$/);
  assert(gzipped(files) <= 150_000, `it is ${gzipped(files)} bytes`);
});

test("each built-in module unpacks to the very bytes of its file", async (t) => {
  const compile = t.mock.method(WebAssembly, "compile");
  for (const [entry, name] of [
    ["pixelstep", "core"],
    ["pixelstep/levels", "levels"],
  ]) {
    await (await import(entry)).init();
    const file = readFileSync(new URL(`../dist/${name}.wasm`, import.meta.url));
    assert(file.equals(compile.mock.calls.at(-1).arguments[0]), name);
  }
});
