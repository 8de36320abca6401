// Builds the package into dist/.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "rolldown";
import { compile } from "./rust.js";

process.chdir(join(import.meta.dirname, ".."));
const GENERATED = "src/generated";
const MODULES = ["core", "levels"];

await compile(MODULES, GENERATED);
for (const name of MODULES) {
  // Bundlers cannot agree on how to import WebAssembly, so it goes in as text. It is packed first,
  // since a server would compress base64 badly.
  const packed = readFileSync(`${GENERATED}/${name}.packed`);
  const code = `export const packed: string = "${packed.toString("base64")}";\n`;
  writeFileSync(`${GENERATED}/${name}-packed.ts`, code);
}

rmSync("dist", { recursive: true, force: true });
await build({
  input: { index: "src/index.ts", levels: "src/levels/index.ts", phaser: "src/phaser/index.ts" },
  external: ["phaser"],
  transform: { target: "es2022" },
  output: { dir: "dist", chunkFileNames: "shared-[hash].js", minify: true },
});
const tsc = ["node_modules/typescript/bin/tsc", "--project", "src"];
execFileSync(process.execPath, tsc, { stdio: "inherit" });
rmSync("dist/types/generated", { recursive: true });
for (const name of MODULES) copyFileSync(`${GENERATED}/${name}_bg.wasm`, `dist/${name}.wasm`);
for (const name of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(`../../${name}`, name);
