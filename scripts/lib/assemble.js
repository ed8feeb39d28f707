// Trunk's post-build hook: bundles www/ around Trunk's wasm and glue, into pkg/ and the site.
import { build } from "esbuild";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

const NAME = "roofline-playground";
const site = process.env.TRUNK_STAGING_DIR ?? "dist";
/** Trunk runs twice: first for the light engine, which is only set aside, then for the full one. */
const engine = process.env.ROOFLINE_ENGINE ?? "full";

/** @param {string} file */
const read = (file) => fs.readFileSync(file, "utf8");
/** @param {string} file */
const readMarkup = (file) =>
  read(file)
    .replace(/\s*\n\s*/g, " ")
    .trim();
/** @param {string} engine */
const wasm = (engine) => fs.readFileSync(`target/bindings/${engine}/index.wasm`);

/** Moves Trunk's output aside, where the bundler and the type checker look for it. */
function setBindingsAside() {
  const bindings = `target/bindings/${engine}`;
  fs.mkdirSync(bindings, { recursive: true });
  // The glue's default address is never used, and would send a consumer's bundler after a missing file.
  const glue = read(`${site}/${NAME}.js`).replace(/new URL\('[^']*_bg\.wasm', import\.meta\.url\)/, "null");
  fs.writeFileSync(`${bindings}/index.js`, glue);
  fs.copyFileSync(`${site}/${NAME}.d.ts`, `${bindings}/index.d.ts`);
  fs.copyFileSync(`${site}/${NAME}_bg.wasm`, `${bindings}/index.wasm`);
  for (const file of fs.readdirSync(site).filter((file) => file.startsWith(NAME)))
    fs.rmSync(`${site}/${file}`);
}

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} options
 * @param {Record<string, string>} separate Source files that are fetched apart, and their built names.
 */
async function bundle(entry, options = {}, separate = {}) {
  /** @type {import("esbuild").Plugin} */
  const plugin = {
    name: "project",
    setup({ onResolve, onLoad, esbuild }) {
      onResolve({ filter: /\.js$/ }, (request) => {
        const built = separate[path.relative(".", path.resolve(request.resolveDir, request.path))];
        return built ? { path: `./${built}`, external: true } : undefined;
      });
      onResolve({ filter: /^#packed-wasm$/ }, () => ({ path: "wasm", namespace: "packed" }));
      onLoad({ filter: /./, namespace: "packed" }, () => ({
        contents: gzipSync(wasm("full"), { level: 9 }),
        loader: "base64",
      }));
      onResolve({ filter: /^#lessons$/ }, () => ({ path: "all", namespace: "lessons" }));
      onLoad({ filter: /./, namespace: "lessons" }, () => {
        const names = fs.readdirSync("www/lessons").filter((name) => name.endsWith(".html"));
        const lessons = names.sort().map((name) => [name, readMarkup(`www/lessons/${name}`)]);
        return { contents: JSON.stringify(lessons), loader: "json" };
      });
      onLoad({ filter: /\.css$/ }, async (file) => {
        const { code } = await esbuild.transform(read(file.path), {
          loader: "css",
          minify: true,
          charset: "utf8",
        });
        return { contents: code, loader: "text" };
      });
      onLoad({ filter: /\.html$/ }, (file) => ({ contents: readMarkup(file.path), loader: "text" }));
    },
  };
  const result = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    write: false,
    plugins: [plugin],
    ...options,
  });
  return result.outputFiles?.[0].text ?? "";
}

/**
 * The page with everything inside it. Replacements are functions, so that a `$` in them stays one.
 * @param {string} script
 */
function singleFile(script) {
  const icon = `data:image/svg+xml,${encodeURIComponent(read("www/icon.svg").trim())}`;
  return read(`${site}/index.html`)
    .replace("icon.svg", () => icon)
    .replace(/<link rel="stylesheet"[^>]*>/, () => `<style>${read("www/styles/page.css")}</style>`)
    .replace(/<script type="module"[^>]*><\/script>/, "")
    .replace("</body>", () => `<script>${script}</script></body>`);
}

setBindingsAside();
if (engine === "light") process.exit();

/** @type {import("esbuild").BuildOptions} */
const standalone = { format: "iife", alias: { "#delivery": "./www/delivery/inline.js" } };
const engines = { "www/engine/light.js": `${NAME}.light.js`, "www/engine/full.js": `${NAME}.full.js` };
const files = {
  [`${NAME}.js`]: await bundle("www/index.js", {}, engines),
  [`${NAME}.d.ts`]: read("www/api.d.ts"),
  [`${NAME}.light.js`]: await bundle("www/engine/light.js"),
  [`${NAME}.light.wasm`]: wasm("light"),
  [`${NAME}.full.js`]: await bundle("www/engine/full.js"),
  [`${NAME}.full.wasm`]: wasm("full"),
  [`${NAME}.standalone.js`]: await bundle("www/index.js", {
    ...standalone,
    globalName: "RooflinePlayground",
  }),
  "playground.html": singleFile(await bundle("www/page.js", standalone)),
};

for (const stale of fs.readdirSync("pkg").filter((file) => file !== "README.md"))
  fs.rmSync(`pkg/${stale}`, { recursive: true });
for (const [name, contents] of Object.entries(files)) {
  for (const folder of ["pkg", site]) fs.writeFileSync(`${folder}/${name}`, contents);
}
fs.writeFileSync(`${site}/page.js`, await bundle("www/page.js", {}, { "www/index.js": `${NAME}.js` }));
