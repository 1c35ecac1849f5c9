// A static file server for this machine alone, for trying the web build and for tests.

import { once } from "node:events";
import fs from "node:fs/promises";
import http from "node:http";
import path from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

/**
 * Serves `folder` under the path `base`. Port 0 takes any free one.
 * @param {string} folder
 * @param {{ port?: number, base?: string }} [options]
 */
export async function serve(folder, { port = 0, base = "/" } = {}) {
  const server = http.createServer(async (request, response) => {
    try {
      // Parsing removes every `..`, and nothing is decoded afterwards, so the path stays inside the folder.
      const { pathname } = new URL(request.url ?? "/", "http://localhost");
      if (!pathname.startsWith(base)) throw new Error("outside the site");
      const file = path.join(folder, pathname.slice(base.length), pathname.endsWith("/") ? "index.html" : "");
      const bytes = await fs.readFile(file);
      const type = TYPES[path.extname(file)] ?? "application/octet-stream";
      response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-cache" }).end(bytes);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${address.port}${base}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
