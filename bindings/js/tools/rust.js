// Compiles the Rust into WebAssembly, with its glue.

import { execFile, execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, parse } from "node:path";
import { promisify } from "node:util";

const TARGET = "wasm32-unknown-unknown";
const root = join(import.meta.dirname, "..");

/**
 * The core module must be small, and only these unstable options of Rust's make it so. The standard
 * library is compiled for size too, and without the texts of panics, which nothing would show.
 */
const SMALL = {
  cargo: ["-Zbuild-std=std,panic_abort", "-Zbuild-std-features=optimize_for_size"],
  rustc: [
    "-Zunstable-options",
    "-Cpanic=immediate-abort",
    "-Ctarget-feature=+simd128",
    // The core then forces few functions inline, and marks the few that are compiled for speed.
    "--cfg=pixelstep_small",
    // Those few inline nearly all that they call. The rest take no hint.
    "-Cllvm-args=-force-attribute=inlinehint",
    "-Cllvm-args=-inlinehint-threshold=1000",
    // Loop strength reduction only makes the module larger.
    "-Cllvm-args=-disable-lsr",
  ],
  wasmOpt: [
    ...["bulk-memory", "nontrapping-float-to-int", "simd"].map((it) => `--enable-${it}`),
    // Rust's stack comes first in memory, and grows down towards it.
    "--low-memory-unused",
    "--zero-filled-memory",
    // Larger functions pack worse.
    "--one-caller-inline-max-function-size=0",
    "-Oz",
  ],
};

/**
 * The environment of the first toolchain that has the standard library's source: the one that
 * `PIXELSTEP_TOOLCHAIN` names, one that `.ci/run tools` installed, or the one on PATH.
 */
function findToolchain() {
  const { PIXELSTEP_TOOLCHAIN, XDG_CACHE_HOME, PATH } = process.env;
  const cache = join(XDG_CACHE_HOME ?? join(homedir(), ".cache"), "pixelstep");
  const cached = existsSync(cache) ? readdirSync(cache).filter((it) => it.startsWith("rust-")) : [];
  /** @param {string} folder */
  const first = (folder) => ({ ...process.env, PATH: join(folder, "bin") + delimiter + PATH });
  const choices = PIXELSTEP_TOOLCHAIN
    ? [first(PIXELSTEP_TOOLCHAIN)]
    : [...cached.map((name) => first(join(cache, name))), process.env];
  const found = choices.find((env) => {
    const { stdout } = spawnSync("rustc", ["--print=sysroot"], { env, encoding: "utf8" });
    return stdout && existsSync(join(stdout.trim(), "lib/rustlib/src/rust/library"));
  });
  if (!found) throw new Error("it needs Rust, and then `rustup component add rust-src`");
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
 * Writes `NAME_bg.wasm`, `NAME.packed`, `NAME.js` and `NAME.d.ts` into a folder, for each module.
 * @param {readonly string[]} names
 * @param {string} folder
 */
export async function compile(names, folder) {
  const env = findToolchain();
  const unstable = { RUSTC_BOOTSTRAP: "1", CARGO_ENCODED_RUSTFLAGS: SMALL.rustc.join("\x1f") };
  const packages = names.map((name) => `--package=${name}-wasm`);
  const [modules, tools] = await Promise.all([
    build({ ...env, ...unstable }, [
      "--release",
      `--target=${TARGET}`,
      ...SMALL.cargo,
      ...packages,
    ]),
    build(env, ["--package=bindgen"]),
  ]);
  /** @param {string} file @param {string[]} args */
  const run = (file, ...args) => execFileSync(file, args, { stdio: "inherit" });
  /** @param {string} name */
  const tool = (name) => tools.find((file) => parse(file).name === name) ?? name;
  const wasmOpt = join(root, "node_modules/binaryen/bin/wasm-opt");
  for (const name of names) {
    const wasm = join(folder, `${name}_bg.wasm`);
    run(
      tool("bindgen"),
      modules.find((it) => it.endsWith(`${name}_wasm.wasm`)) ?? "",
      folder,
      name,
    );
    // For the second module, it would take a minute to save a few hundredths.
    if (name === "core") run(process.execPath, wasmOpt, ...SMALL.wasmOpt, wasm, "-o", wasm);
    run(tool("pack"), wasm, join(folder, `${name}.packed`));
  }
}
