// Builds the static page into dist/. It needs Cargo with the wasm32 target, and no npm package.

import { execFileSync } from "node:child_process";
import { cpSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";

const MAX_WASM_BYTES = 2_300_000;
const TARGET = "wasm32-unknown-unknown";

const web = join(import.meta.dirname, "..");
const dist = join(web, "dist");

/** Builds the module, and returns its path. */
function compile() {
  const args = [
    ...["rustc", "--package=pixelstep-playground", "--profile=wasm", `--target=${TARGET}`],
    "--message-format=json-render-diagnostics",
    // The linker would otherwise pad every call and address to five bytes.
    ...["--", "-Clink-arg=--compress-relocations"],
    // Structs are then copied 16 bytes at a time, in much less code.
    "-Ctarget-feature=+simd128",
  ];
  const messages = execFileSync("cargo", args, {
    cwd: web,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  /** @type {string[]} */
  const files = messages
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).filenames ?? []);
  const wasm = files.find((file) => file.endsWith(".wasm"));
  if (!wasm) throw new Error("cargo made no wasm file");
  return wasm;
}

try {
  const wasm = compile();
  const { size } = statSync(wasm);
  if (size > MAX_WASM_BYTES) throw new Error(`the wasm is ${size} bytes, over ${MAX_WASM_BYTES}`);
  rmSync(dist, { recursive: true, force: true });
  cpSync(join(web, "page"), dist, { recursive: true });
  cpSync(wasm, join(dist, "pixelstep.wasm"));
  console.log(`Built ${dist}; the wasm is ${size} bytes.`);
} catch (error) {
  console.error(`Cannot build the playground: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
