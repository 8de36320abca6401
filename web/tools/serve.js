// Serves dist/ to this machine alone. `node tools/serve.js [PORT]`

import { once } from "node:events";
import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const dist = join(import.meta.dirname, "..", "dist");

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** @param {number} port 0 for any that is free. */
export async function serve(port) {
  const files = new Map(readdirSync(dist).map((name) => [name, readFileSync(join(dist, name))]));
  const server = createServer((request, response) => {
    const name = request.url?.split("?")[0]?.slice(1) || "index.html";
    const body = files.get(name);
    const type = TYPES[extname(name)] ?? "text/plain";
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, url: `http://127.0.0.1:${address.port}/` };
}

if (realpathSync(process.argv[1] ?? ".") === import.meta.filename) {
  try {
    const { url } = await serve(Number(process.argv[2] ?? 8080));
    console.log(`The playground is at ${url}`);
  } catch (error) {
    console.error(`Cannot serve the playground: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 1;
  }
}
