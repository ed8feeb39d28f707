/** @param {string} packed Gzipped, in base64. */
export function unpack(packed) {
  const gzipped = new Blob([Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0))]);
  return new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
