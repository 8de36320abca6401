// Packs what was built, installs it away from the checkout, and runs the manual's code there.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { build } from "vite";
import { newPage, ROOT, serve } from "./browser.js";

const home = mkdtempSync(join(tmpdir(), "pixelstep-game-"));
after(() => rmSync(home, { recursive: true }));
const write = (name, text) => writeFileSync(join(home, name), text);
const run = (command, ...args) => {
  try {
    return execFileSync(command, args, { cwd: home, encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    assert.fail(error.stdout + error.stderr);
  }
};

write("package.json", '{ "type": "module" }');
const tarball = run("npm", "pack", ROOT, "--ignore-scripts", "--silent").trim();
run("npm", "install", "--offline", "--no-audit", tarball);
for (const name of ["phaser", "@types"])
  symlinkSync(join(ROOT, "node_modules", name), join(home, "node_modules", name));

const pages = ["../../docs/javascript.md", "README.md"].map((path) =>
  readFileSync(join(ROOT, path), "utf8"),
);
const blocks = (language) =>
  [...pages.join("").matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(
    (it) => it[1],
  );
const scripts = blocks("js").map((code, index) => {
  write(`manual-${index}.js`, code);
  write(`manual-${index}.ts`, code);
  return `manual-${index}`;
});
write("index.html", blocks("html")[0]);
write("game.ts", blocks("ts")[0]);

/** Builds a page with Vite and no settings, and serves it. */
async function bundle(name, script) {
  mkdirSync(join(home, name), { recursive: true });
  write(`${name}/index.html`, `<script type="module" src="../${script}"></script>`);
  await build({ root: join(home, name), logLevel: "error", build: { minify: false } });
  return serve(join(home, name, "dist"));
}

test("the manual's scripts run in Node", () => {
  assert.deepEqual([scripts.length, blocks("html").length, blocks("ts").length], [4, 1, 1]);
  for (const name of scripts) run(process.execPath, `${name}.js`);
});

test("`tsc --strict` accepts them, and refuses mistakes", () => {
  const tsc = (...args) =>
    run(
      process.execPath,
      join(ROOT, "node_modules/typescript/bin/tsc"),
      "--strict",
      "--noEmit",
      "--module",
      "nodenext",
      "--target",
      "es2022",
      ...args,
    );
  tsc("--lib", "es2022", "--types", "node", ...scripts.map((name) => `${name}.ts`));
  write("mistakes.ts", readFileSync(join(ROOT, "test/mistakes.ts")));
  // Phaser's own types have faults.
  tsc("--skipLibCheck", "game.ts", "mistakes.ts");
});

test("the manual's first hero moves in a plain page", async (t) => {
  const page = await newPage(t);
  await page.goto(await serve(home));
  const heroIs = (test) =>
    page.waitForFunction(`{
      const { data } = document.querySelector("canvas").getContext("2d").getImageData(0, 0, 320, 120);
      const first = data.findIndex((red, index) => index % 4 === 0 && red === 220) / 4;
      const [x, y] = [first % 320, Math.floor(first / 320)];
      first >= 0 && ${test};
    }`);
  await heroIs("x === 30 && y > 80");
  await page.keyboard.down("ArrowRight");
  await heroIs("x === 308");
  await page.screenshot({ path: join(ROOT, "screenshots/first-hero.png") });
});

test("the manual's Phaser game plays under Vite", async (t) => {
  const page = await newPage(t);
  const pictures = await page.evaluate(() =>
    ["M0 0h16v16H0zM16 16L32 0v16z", "M0 0h8v12H0z"].map((path, index) => {
      const canvas = Object.assign(
        document.createElement("canvas"),
        index ? { width: 8, height: 12 } : { width: 32, height: 16 },
      );
      Object.assign(canvas.getContext("2d"), { fillStyle: index ? "crimson" : "seagreen" }).fill(
        new Path2D(path),
      );
      return canvas.toDataURL().split(",")[1];
    }),
  );
  const [size, cell] = [
    { width: 10, height: 6 },
    { tilewidth: 16, tileheight: 16 },
  ];
  const data = [...Array(40).fill(0), 0, 0, 0, 0, 2, ...Array(15).fill(1)];
  const layers = [
    { type: "tilelayer", name: "ground", x: 0, y: 0, opacity: 1, visible: true, ...size, data },
  ];
  const tilesets = [
    { firstgid: 1, name: "tiles", image: "tiles.png", imagewidth: 32, imageheight: 16, ...cell },
  ];
  mkdirSync(join(home, "game/public"), { recursive: true });
  write(
    "game/public/map.json",
    JSON.stringify({ ...size, ...cell, orientation: "orthogonal", layers, tilesets }),
  );
  write("game/public/tiles.png", Buffer.from(pictures[0], "base64"));
  write("game/public/hero.png", Buffer.from(pictures[1], "base64"));

  await page.goto(await bundle("game", "game.ts"));
  // A key that goes down before the scene starts is seen when it repeats.
  const coin = page.waitForEvent("console", (it) => it.text() === "A coin!");
  while (!(await Promise.race([coin, page.waitForTimeout(100)])))
    await page.keyboard.down("ArrowRight");
  await page.screenshot({ path: join(ROOT, "screenshots/manual-phaser.png") });
});

test("both modules run in a worker under Vite, and fetch a level", async (t) => {
  mkdirSync(join(home, "worker/public"), { recursive: true });
  write("worker/public/cave.txt", ".@..\n####");
  write(
    "worker.js",
    `import { init, World } from "pixelstep";
    import * as levels from "pixelstep/levels";
    import url from "pixelstep/core.wasm?url";
    init(url).then(async () => {
      const world = new World();
      await levels.init();
      const { solid } = (await levels.Level.open("/cave.txt")).addTo(world);
      postMessage(world.shape(solid).pixelCount);
    }).catch((error) => postMessage(error.message));`,
  );
  write(
    "boss.js",
    'new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = (it) => (window.answer = it.data);',
  );
  const page = await newPage(t);
  await page.goto(await bundle("worker", "boss.js"));
  assert.equal(await (await page.waitForFunction("window.answer")).jsonValue(), 4 * 64);
});
