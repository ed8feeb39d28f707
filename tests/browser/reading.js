/**
 * Runs in a page of any browser: reads a Windows-1252 sheet, and says whether a worker gave the answer.
 * With no `module`, the API is the page's global.
 */
export async function readWatched(module) {
  const { readProfile } = module ? await import(module) : window.RooflinePlayground;
  let [isInWorker, lastShare] = [false, 0];
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => (isInWorker ||= "result" in data));
    }
  };
  const sheet = Uint8Array.from("name;flops;bytes;ms\n\x93\x80\x94 \xb5;1;2;1,25", (c) => c.charCodeAt(0));
  const [{ name, seconds }] = (await readProfile(sheet, { onProgress: (share) => (lastShare = share) }))
    .kernels;
  return { name, seconds, lastShare, isInWorker };
}
