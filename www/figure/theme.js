// Whether the page around a figure is dark. Many sites set no color-scheme, so the text colour decides.

/**
 * @param {string} colour Any computed colour, oklch(…) included.
 * @returns {number[]}
 */
function channels(colour) {
  if (colour.startsWith("rgb")) return (colour.match(/[\d.]+/g) ?? []).map(Number);
  const context = document.createElement("canvas").getContext("2d");
  if (!context) return [0, 0, 0];
  context.fillStyle = colour;
  context.fillRect(0, 0, 1, 1);
  return [...context.getImageData(0, 0, 1, 1).data];
}

/** @param {Element} host */
export function isOnDarkPage(host) {
  const [red, green, blue] = channels(getComputedStyle(host).color);
  return 0.299 * red + 0.587 * green + 0.114 * blue > 140;
}
