// Compiles the Rust into WebAssembly, with its glue.

import { execFile, execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, parse } from "node:path";
import { promisify } from "node:util";

const TARGET = "wasm32-unknown-unknown";
const root = join(import.meta.dirname, "..");

/**
 * The environment of the first toolchain that has the target: the one that `PIXELSTEP_TOOLCHAIN`
 * names, the one on PATH, or one that `.ci/run tools` installed.
 */
function findToolchain() {
  const { PIXELSTEP_TOOLCHAIN, XDG_CACHE_HOME, PATH } = process.env;
  const cache = join(XDG_CACHE_HOME ?? join(homedir(), ".cache"), "pixelstep");
  const cached = existsSync(cache) ? readdirSync(cache).filter((it) => it.startsWith("rust-")) : [];
  /** @param {string} folder */
  const first = (folder) => ({ ...process.env, PATH: join(folder, "bin") + delimiter + PATH });
  const choices = PIXELSTEP_TOOLCHAIN
    ? [first(PIXELSTEP_TOOLCHAIN)]
    : [process.env, ...cached.map((name) => first(join(cache, name)))];
  const found = choices.find((env) => {
    const args = ["--print=target-libdir", `--target=${TARGET}`];
    return existsSync(spawnSync("rustc", args, { env, encoding: "utf8" }).stdout?.trim() ?? "");
  });
  if (!found) throw new Error(`it needs Rust, and then \`rustup target add ${TARGET}\``);
  return found;
}

/**
 * Runs Cargo, and gives the files that it made.
 * @param {NodeJS.ProcessEnv} env
 * @param {string[]} args
 * @returns {Promise<string[]>}
 */
async function build(env, args) {
  const all = ["build", "--locked", "--message-format=json-render-diagnostics", ...args];
  const running = promisify(execFile)("cargo", all, { cwd: root, env, maxBuffer: 2 ** 26 });
  running.child.stderr?.pipe(process.stderr);
  const { stdout } = await running.catch(() =>
    Promise.reject(new Error("Cargo failed: see above")),
  );
  const messages = stdout.trim().split("\n");
  return messages.flatMap((line) => JSON.parse(line).filenames ?? []);
}

/**
 * Writes `NAME_bg.wasm`, `NAME.js` and `NAME.d.ts` into a folder, for each module's name.
 * @param {readonly string[]} names
 * @param {string} folder
 */
export async function compile(names, folder) {
  const env = findToolchain();
  const packages = names.map((name) => `--package=${name}-wasm`);
  const [modules, tools] = await Promise.all([
    build(env, ["--release", `--target=${TARGET}`, ...packages]),
    build(env, ["--package=bindgen"]),
  ]);
  const bindgen = tools.find((file) => parse(file).name === "bindgen") ?? "";
  for (const name of names) {
    const wasm = modules.find((file) => file.endsWith(`${name}_wasm.wasm`)) ?? "";
    execFileSync(bindgen, [wasm, folder, name], { stdio: "inherit" });
  }
}
