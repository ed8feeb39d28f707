// A static file server on loopback, for `roofline serve` and the browser tests.
import fs from "node:fs/promises";
import http from "node:http";
import path from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".xml": "application/xml",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** @param {string} file */
export const contentType = (file) => TYPES[path.extname(file)] ?? "application/octet-stream";

/**
 * @param {string} folder
 * @param {number} port 0 takes any free one.
 * @param {string} index What a folder's address serves.
 * @returns {Promise<{ address: string, server: http.Server }>}
 */
export function serve(folder, port, index = "index.html") {
  const server = http.createServer(async (request, response) => {
    try {
      const name = decodeURIComponent(new URL(request.url ?? "/", "http://localhost").pathname);
      // Normalising from the root leaves no ".." to climb out of the folder with.
      const file = path.join(
        folder,
        path.posix.normalize(name.replaceAll("\\", "/").replace(/\/$/, `/${index}`)),
      );
      const body = await fs.readFile(file);
      response.writeHead(200, { "content-type": contentType(file), "cache-control": "no-cache" }).end(body);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  return new Promise((resolve, reject) => {
    server.once("error", reject).listen(port, "127.0.0.1", () => {
      const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ address: `http://127.0.0.1:${bound.port}/`, server });
    });
  });
}
