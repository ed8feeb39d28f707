// Temporary folders, and commands run in them.
import { execFile } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { serve } from "../../cli/server.js";

export function scratch(t, files = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "roofline-"));
  t.after(() => fs.rmSync(folder, { recursive: true, force: true }));
  write(folder, files);
  return folder;
}

export function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
}

/** Rejects, with `code`, `stdout` and `stderr`, unless the command exits with 0. */
export function run(cwd, [command, ...args], env = {}) {
  return promisify(execFile)(command, args, { cwd, env: { ...process.env, ...env }, maxBuffer: 64e6 });
}

export const roofline = (cwd, ...args) => run(cwd, ["node", path.resolve("cli/roofline.js"), ...args]);

export async function served(t, folder) {
  const { address, server } = await serve(folder, 0);
  t.after(() => server.close().closeAllConnections());
  return address;
}

/** The code blocks of one language in a page of the manual. */
export function examples(page, language) {
  const blocks = fs.readFileSync(`docs/${page}`, "utf8").split(`\`\`\`${language}\n`).slice(1);
  return blocks.map((block) => block.split("```")[0]);
}
