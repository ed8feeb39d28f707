// Where the ES module finds its engines: in files beside it.

export const scriptAddress = import.meta.url;

/**
 * @param {URL} address
 * @returns {Promise<Response | BufferSource>}
 */
async function read(address) {
  // Asked for at run time, so that no bundler tries to resolve it for the browser.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (files && address.protocol === "file:") return files.readFile(address);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return response;
}

// Each address is spelled out, which is how bundlers find the files.
export const fetchLight = () =>
  Promise.all([
    import("../engine/light.js"),
    read(new URL("./roofline-playground.light.wasm", import.meta.url)),
  ]);

export const fetchFull = () =>
  Promise.all([
    import("../engine/full.js"),
    read(new URL("./roofline-playground.full.wasm", import.meta.url)),
  ]);
