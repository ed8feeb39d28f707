import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { contentType } from "../../cli/server.js";

/** The built files from a second server, with these headers on each. */
export async function servedWith(t, headers) {
  const server = http.createServer((request, response) => {
    const file = path.join("dist", path.basename(request.url));
    if (!fs.existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": contentType(file), ...headers }).end(fs.readFileSync(file));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}
