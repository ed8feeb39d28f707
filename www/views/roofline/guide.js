// What the first screen's picture shows. The build puts it on the poster too.

const ROOFS =
  "Each line is a chip’s roof, or top speed. Memory sets its slope and arithmetic its flat top, which meet at the ridge.";

/** @type {Record<import("#panels").Guide, string>} */
export const GUIDES = {
  batch: `${ROOFS} The dots are this matrix multiply. Drag its batch: more rows do more arithmetic (FLOPs) for each byte moved.`,
  op: `${ROOFS} Each dot is an op on a chip. Drag its handle: the more arithmetic (FLOPs) that it does for each byte moved, the further right it sits.`,
  caches:
    "Each slope is the speed that one level of memory allows, and each dashed line is a ceiling: the limit for the kind of code that it names. Drag the op’s size: as it outgrows each cache, its dot drops to the next slope.",
  curves:
    "Each dot is an op on a chip, at the best that the chip allows. An op that is swept through several sizes has a curve.",
  still: `${ROOFS} Each dot is an op. The gap between a measured one and the roof above it is what tuning could still win.`,
};
