// Results are plain JSON data in base units: FLOP, byte, second.

export type Dtype = "fp64" | "fp32" | "tf32" | "bf16" | "fp16" | "fp8" | "int8" | "fp4" | "int4";
export type Tier = "sram" | "hbm" | "host" | "disk";
export type Limiter = "matrix" | "vector" | Tier | "d2d" | "ici" | "dcn";

export interface ScenarioKeys {
  view?: string;
  chips?: string;
  ops?: string;
  dtype?: Dtype;
  figures?: "vendor" | "textbook";
  per?: "chip" | "device";
  fuse?: boolean | "true" | "false";
  ridges?: "dtype" | "fastest";
  focus?: number | string;
  slice?: number | string;
  slices?: number | string;
  topic?: "auto" | "fabric" | "collective" | "layer" | "path";
  model?: string;
  lesson?: number | string;
  seed?: number | string;
}

/** `chips=v5e&dtype=fp8`, a whole playground link, or an object of the same keys. */
export type Scenario = string | URL | ScenarioKeys;

/** What bad input rejects with. */
export interface ScenarioError extends Error {
  problems: { key: string; message: string }[];
}

export interface Analysis {
  /** Printed, with its chips and ops spelled out. */
  scenario: string;
  chips: ChipResult[];
  ops: OpResult[];
  /** One for each neighbouring pair of chips. */
  shifts: Shift[];
  /** For each chip, all the ops one after another: the sum of their floors and of their HBM traffic. */
  totals: { chip: string; seconds: number | null; bytes: number | null }[];
  /** Only in a scenario that has a model. */
  model?: ModelSize & { on: ModelOnChip[] };
  /** The assumptions and fallbacks that shaped these numbers. */
  notes: string[];
}

export interface ChipResult {
  id: string;
  name: string;
  /** The matrix peak at the scenario's precision, times the chip's efficiency. Null when it lacks the precision. */
  peak: number | null;
  /** HBM's, times the chip's efficiency. */
  bandwidth: number;
  capacity: number | null;
  ridge: number | null;
  /** JAX devices in the whole chip. */
  devices: number;
  /** Only in a scenario that has a slice. */
  slice?: Slice;
}

/** One slice, of whole chips whatever `per` is. Null is unknown, or has no meaning on this fabric. */
export interface Slice {
  /** "4x4x8", "32 groups", "2 nodes of 8". */
  shape: string;
  /** "3D torus", "2D mesh", "Boardfly", "switched". */
  kind: string;
  chips: number;
  devices: number;
  hosts: number | null;
  /** Of 4x4x4 chips: 2x2x1 is 1/16. */
  cubes: number | null;
  /** For each axis. Empty where there are none. */
  wraps: boolean[];
  diameter: number;
  meanHops: number;
  /** One way. */
  bisectionBandwidth: number | null;
  /** Of all its HBM. */
  capacity: number | null;
}

export interface OpResult {
  name: string;
  /** Null for a bare point. */
  flops: number | null;
  /** HBM traffic, with `auto` counted as HBM. Null for a bare point. */
  bytes: number | null;
  /** Null with no HBM traffic. */
  intensity: number | null;
  /** The op's `seconds`, if it was given one. */
  measured: number | null;
  /** One for each chip, in order. */
  on: OpOnChip[];
}

export interface OpOnChip {
  chip: string;
  /** Null when the chip cannot run the op. */
  bound: "compute" | "memory" | "network" | null;
  limiter: Limiter | null;
  /** The floor. Null for a bare point. */
  seconds: number | null;
  /** The sum of the times: the figure with no overlap. */
  serialSeconds: number | null;
  /** A link whose bandwidth is unpublished has no entry. */
  times: Partial<Record<Limiter, number>>;
  flopRate: number | null;
  fits: boolean;
  /** For a sharded op, one chip's part. The op's own `flops` and `bytes` are then the first chip's. */
  flops: number | null;
  /** These three are after `auto` is settled for this chip. */
  bytes: number | null;
  intensity: number | null;
  placement: Record<string, Tier>;
  /** A null value is "never". */
  crossover: { parameter: string; value: number | null } | null;
}

export interface ModelSize {
  /** Of the text model, with tied weights once. */
  parameters: number;
  /** With only the experts that one token uses. */
  activeParameters: number;
  /** Over all layers, before any window caps it. In bf16, or in an analysis at the model's `kv_dtype`. */
  kvBytesPerToken: number;
}

/** All are bounds. Times and rates are null when the chip cannot run the model. */
export interface ModelOnChip {
  chip: string;
  /** Of one step: the sum of its ops' floors. */
  seconds: number | null;
  tokensPerSecond: number | null;
  fits: boolean;
  /** The resource that limits most of the step's time. It is never the chip's overhead. */
  limiter: Limiter | null;
  /** In US dollars. Null with no price. */
  costPerMillionTokens: number | null;
  /** These two are null where the capacity is unknown. */
  largestBatch: number | null;
  fewestChips: number | null;
  /** One chip's bytes. */
  memory: Record<"weights" | "kv" | "activations" | "gradients" | "optimizer", number>;
  /** One chip's, over all the layers. */
  parts: { name: string; flops: number; bytes: number; seconds: number | null; limiter: Limiter | null }[];
}

export interface Shift {
  from: string;
  to: string;
  /** Null when either chip lacks the scenario's precision, as is `band`. */
  computeRatio: number | null;
  bandwidthRatio: number;
  /** The two ridges, lower first. */
  band: [number, number] | null;
  /** The intensity at which the faster chip changes. Null when the roofs do not cross. */
  crossing: number | null;
  /** Indexes of the ops whose bound differs. */
  flipped: number[];
}

export interface Figure {
  value: number;
  status: "vendor" | "third-party" | "derived" | "assumed" | "provisional";
  source: string;
  url: string | null;
  note: string | null;
}

/** Every figure is for a whole chip, and null where it is unknown. */
export interface CatalogChip {
  id: string;
  name: string;
  aliases: string[];
  family: string;
  fabric: string | null;
  /** How the chips of one host are arranged: "2x2x1". */
  hostShape: string | null;
  remark: string | null;
  /** Dense matrix peaks, for the precisions that the chip has. */
  peaks: Partial<Record<Dtype, Figure>>;
  vectorPeak: Figure | null;
  vectorPeakFp64: Figure | null;
  bandwidth: Figure;
  capacity: Figure;
  sramCapacity: Figure | null;
  sramBandwidth: Figure | null;
  sramWriteBandwidth: Figure | null;
  sharedCacheCapacity: Figure | null;
  hostBandwidth: Figure | null;
  hostCapacity: Figure | null;
  diskBandwidth: Figure | null;
  /** One link, one way. For a GPU, all of its scale-up links together. */
  linkBandwidth: Figure | null;
  links: Figure | null;
  dieBandwidth: Figure | null;
  dcnBandwidth: Figure | null;
  podChips: Figure | null;
  /** The largest slice, where that is less than a pod. */
  sliceChips: Figure | null;
  hostChips: Figure | null;
  cores: Figure | null;
  devices: Figure | null;
  matrixEdge: Figure | null;
  sparseCores: Figure | null;
  /** US dollars an hour. */
  price: Figure | null;
  year: Figure | null;
  /** What `figures=textbook` puts in place of the above. `peak` is at bf16. */
  textbook: { peak?: Figure; bandwidth?: Figure; linkBandwidth?: Figure };
}

/** Every op of a scenario on every one of its chips. Rejects with a {@link ScenarioError}. */
export function analyze(scenario?: Scenario): Promise<Analysis>;

export interface PictureOptions {
  /** In CSS pixels, from 300 to 4,000. By default 800. */
  width?: number;
  /** By default, three fifths of the width, and at least 340, or 640 where charts are stacked. */
  height?: number;
  theme?: "light" | "dark";
}

/** The picture as an SVG document, with a title and a description. It needs no browser. */
export function renderSvg(scenario?: Scenario, options?: PictureOptions): Promise<string>;

/** The built-in chips. */
export function catalog(): Promise<CatalogChip[]>;

export type FileContents = string | ArrayBuffer | ArrayBufferView | Blob;

/** A Hugging Face config.json. `model` is a value for the scenario's `model`. */
export function readModel(config: FileContents): Promise<ModelSize & { model: string; notes: string[] }>;

/** For one call. Null where the file does not say. */
export interface Kernel {
  name: string;
  flops: number | null;
  bytes: number | null;
  seconds: number | null;
  calls: number;
  dtype: Dtype | null;
  unit: "matrix" | "vector" | null;
  /** Whether it did tensor work that the file has no counter for. */
  isUndercounted: boolean;
}

export interface Profile {
  format: "sheet" | "xprof-roofline" | "xprof-hlo" | "ncu-long" | "ncu-wide" | "jax";
  /** A catalogue id, where the file names a chip that has one. */
  chip: string | null;
  kernels: Kernel[];
  /** `row` is as a spreadsheet would number it. */
  skipped: { row: number; reason: string }[];
  notes: string[];
  /** How each column of a sheet was read. `doubt` says why that is only a guess. */
  columns: { header: string; sample: string; readAs: string; doubt: string | null }[];
}

/** Answers to what a sheet leaves open. */
export interface ProfileOptions {
  decimal?: "point" | "comma";
  /** By header, or by number from 1: a unit such as "ms" or "GFLOP/s", or "name", "precision", "calls" or "ignored". */
  columns?: Record<string, string>;
}

/** A spreadsheet or a profiler's export. Rejects where a number could be read two ways. */
export function readProfile(file: FileContents, options?: ProfileOptions): Promise<Profile>;

/** Sends `input` during a gesture and `change` at its end. Both bubble and are composed. */
export interface RooflinePlayground extends HTMLElement {
  /** Bad text shows a message and keeps the last good picture. */
  get scenario(): string;
  set scenario(scenario: Scenario);
  /** Null until a valid scenario has loaded. */
  readonly analysis: Analysis | null;
  /** The problem on show, if any. */
  readonly error: Error | null;
  /** Resolves after the first drawing, or once a message stands in its place. */
  readonly ready: Promise<void>;
}

/** What a task sends when it has been answered. It bubbles and is composed. */
export type AnswerEvent = CustomEvent<{ isRight: boolean; mistake: string | null }>;

declare global {
  interface HTMLElementEventMap {
    answer: AnswerEvent;
  }
  interface HTMLElementTagNameMap {
    "roofline-playground": RooflinePlayground;
  }
}
