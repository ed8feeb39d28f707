// The same scene in each library: six roofs, and a dot on each that follows the pointer.
import { analyze } from "roofline-playground";

const CHIPS = "v4,v5e,v5p,v6e,7x,h100";
export const SIZE = { width: 800, height: 440 };

const { chips } = await analyze({ chips: CHIPS });

/** For the peers, whose pages give `start()` and `update(intensity)`. The arithmetic is the least that draws it. */
const PRELUDE = `
const chips = ${JSON.stringify(chips.map(({ name, peak, bandwidth, ridge }) => ({ name, peak, bandwidth, ridge })))};
const colours = ["#006eb0", "#b84a00", "#00795a", "#a8397f", "#6a4fc8", "#7d6800"];
const box = document.querySelector("#box");
const rate = (chip, x) => Math.min(chip.peak, chip.bandwidth * x);
// Plotly covers the page while a button is down, so the box would hear nothing.
addEventListener("pointermove", (event) => event.buttons && update(10 ** (4 * event.clientX / ${SIZE.width})), true);
`;

const UPLOT = `
const data = (x) => [null, ...chips.map((chip) => [[1, chip.ridge, 1e4], [chip.bandwidth, chip.peak, chip.peak]]), ...chips.map((chip) => [[x], [rate(chip, x)]])];
const facets = [{ scale: "x" }, { scale: "y" }];
const draw = (isDot) => (plot, series) => uPlot.orient(plot, series, (_, xs, ys, xScale, yScale, toX, toY, left, top, wide, high) => {
  const path = new Path2D();
  const [across, up] = plot.data[series];
  across.forEach((x, at) => {
    const [px, py] = [toX(x, xScale, wide, left), toY(up[at], yScale, high, top)];
    if (isDot) path.arc(px, py, 6 * devicePixelRatio, 0, 7); else path.lineTo(px, py);
  });
  return isDot ? { fill: path } : { stroke: path };
});
let plot;
const start = () => new Promise((drawn) => plot = new uPlot({
  mode: 2, ...${JSON.stringify(SIZE)}, cursor: { show: false }, legend: { live: false }, hooks: { draw: [drawn] },
  scales: { x: { time: false, distr: 3, range: [1, 1e4] }, y: { distr: 3, range: [1e11, 1e16] } },
  axes: [{ label: "FLOPs per byte" }, { values: (_, ticks) => ticks.map((tick) => tick?.toExponential(0)) }],
  series: [{}, ...[false, true].flatMap((isDot) => chips.map((chip, at) => ({ label: chip.name, facets, stroke: colours[at], fill: colours[at], width: 2.5, paths: draw(isDot) })))],
}, data(400), box));
const update = (x) => plot.setData(data(x), false) || plot.redraw();
`;

const CHART_JS = `
let chart;
const start = () => { chart = new Chart(box.appendChild(document.createElement("canvas")), {
  type: "scatter",
  data: { datasets: [
    ...chips.map((chip, at) => ({ label: chip.name, showLine: true, pointRadius: 0, borderColor: colours[at], data: [1, chip.ridge, 1e4].map((x) => ({ x, y: rate(chip, x) })) })),
    { label: "op", pointRadius: 6, backgroundColor: colours, data: chips.map((chip) => ({ x: 400, y: rate(chip, 400) })) },
  ] },
  options: { animation: false, events: [], maintainAspectRatio: false, scales: {
    x: { type: "logarithmic", min: 1, max: 1e4, title: { display: true, text: "FLOPs per byte" } },
    y: { type: "logarithmic", min: 1e11, max: 1e16, ticks: { format: { notation: "compact" } } } } },
}); };
const update = (x) => { chart.data.datasets[6].data = chips.map((chip) => ({ x, y: rate(chip, x) })); chart.update("none"); };
`;

const PLOTLY = `
const start = () => Plotly.newPlot(box, [
  ...chips.map((chip, at) => ({ name: chip.name, mode: "lines", line: { color: colours[at] }, x: [1, chip.ridge, 1e4], y: [chip.bandwidth, chip.peak, chip.peak] })),
  { name: "op", mode: "markers", marker: { size: 12, color: colours }, x: chips.map(() => 400), y: chips.map((chip) => rate(chip, 400)) },
], { xaxis: { type: "log", range: [0, 4], title: { text: "FLOPs per byte" } }, yaxis: { type: "log", range: [11, 16] }, margin: { t: 20 }, dragmode: false, hovermode: false }, { displayModeBar: false });
const update = (x) => Plotly.restyle(box, { x: [chips.map(() => x)], y: [chips.map((chip) => rate(chip, x))] }, 6);
`;

/** @param {string} body */
const page = (body) =>
  `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body style="margin:0;font-family:sans-serif">${body}`;

/** `drawn` resolves with the time of the frame after the first drawing. @param {string} drawing */
const timed = (drawing) =>
  `window.drawn = Promise.resolve(${drawing}).then(() => new Promise((done) => requestAnimationFrame(() => done(performance.now()))));`;

/**
 * @param {string} tags
 * @param {string} script
 */
const peer = (tags, script) =>
  page(
    `<div id="box" style="width:${SIZE.width}px;height:${SIZE.height}px"></div>${tags}<script>${PRELUDE}${script}${timed("start()")}</script>`,
  );

/** @param {string} attributes */
const ours = (attributes) =>
  page(`<script type="module" src="/dist/roofline-playground.js"></script><roofline-playground chips="${CHIPS}" ${attributes}></roofline-playground>
  <script>${timed('customElements.whenDefined("roofline-playground").then(() => document.querySelector("roofline-playground").ready)')}</script>`);

const MINIMAL = `style="width:${SIZE.width}px;--roofline-chart-height:${SIZE.height}px"`;

export const PAGES = {
  minimal: ours(MINIMAL),
  uPlot: peer(
    '<link rel="stylesheet" href="/node_modules/uplot/dist/uPlot.min.css"><script src="/node_modules/uplot/dist/uPlot.iife.min.js"></script>',
    UPLOT,
  ),
  "Chart.js": peer('<script src="/node_modules/chart.js/dist/chart.umd.min.js"></script>', CHART_JS),
  Plotly: peer('<script src="/node_modules/plotly.js-basic-dist-min/plotly-basic.min.js"></script>', PLOTLY),
  // The least that any drag can cost.
  div: peer(
    "",
    `const start = () => box.innerHTML = '<div style="width:12px;height:12px;background:#000;will-change:translate"></div>';
    const update = (x) => box.firstChild.style.translate = 200 * Math.log10(x) + "px";`,
  ),
  full: ours('controls="full" style="--roofline-height:680px"'),
  kernels: ours(`${MINIMAL} view="roofline" src="/kernels.csv"`),
};

/** Spread evenly under the roof, so that few hide each other. */
export function kernels() {
  const rows = Array.from({ length: 10_000 }, (_, at) => {
    const intensity = 10 ** (0.2 + 3.6 * ((at * 0.618034) % 1));
    const rate = Math.min(275e12, 1.2e12 * intensity) * 10 ** (-1.2 * ((at * 0.754878) % 1));
    return `k${at},${intensity * 1e8},1e8,${(intensity * 1e8) / rate}`;
  });
  return ["name,flops,bytes,seconds", ...rows].join("\n");
}
