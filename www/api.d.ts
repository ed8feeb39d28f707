// Results are plain JSON data in base units: FLOP, byte, second.

import type {
  Analysis,
  CatalogChip,
  DeviceReport,
  Dtype,
  ModelReport,
  OpRun,
  Plans,
  Profile,
  ViewKeys,
} from "#results";
export type * from "#results";

export interface ScenarioKeys extends ViewKeys {
  view?: string;
  chips?: string;
  ops?: string;
  dtype?: Dtype;
  figures?: "vendor" | "textbook";
  per?: "chip" | "device";
  fuse?: boolean | "true" | "false";
  focus?: number | string;
  selected?: number | string;
  profile?: string;
  slice?: number | string;
  slices?: number | string;
  model?: string;
  roofs?: string;
  x?: string;
  y?: string;
  title?: string;
  hide?: string;
}

/** `chips=v5e&dtype=fp8`, a whole playground link, or an object of the same keys. */
export type Scenario = string | URL | ScenarioKeys;

/** What bad input rejects with. */
export interface ScenarioError extends Error {
  problems: { key: string; message: string }[];
}

/** Every op of a scenario on every one of its chips. Rejects with a {@link ScenarioError}. */
export function analyze(scenario?: Scenario): Promise<Analysis>;

export interface PictureOptions {
  /** In CSS pixels, from 300 to 4,000. By default 800. */
  width?: number;
  /** By default, three fifths of the width, and at least 340, or 640 where charts are stacked. */
  height?: number;
  /** "print" is black on white, with patterns and shapes in place of colours. */
  theme?: "light" | "dark" | "print";
  /** Of the labels, in CSS pixels from 6 to 48. By default 12. The least width and height grow and shrink with it. */
  fontSize?: number;
}

/** The picture as an SVG document, with a title and a description. It needs no browser. */
export function renderSvg(scenario?: Scenario, options?: PictureOptions): Promise<string>;

/** The analysis as the aligned tables that `roofline analyze` prints. */
export function renderTable(scenario?: Scenario): Promise<string>;

/** The built-in chips. */
export function catalog(): Promise<CatalogChip[]>;

/** The limits are on the estimate. */
export interface PlanOptions {
  /** By default "cost". */
  goal?: "cost" | "speed" | "chips";
  firstTokenSeconds?: number;
  outputTokenSeconds?: number;
  /** It needs the model's `tokens`. */
  days?: number;
  /** By default 1,024. */
  maxChips?: number;
  /** Aborting it stops the search, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** The best ways to run the scenario's model on its chips. It leaves alone whatever the scenario states. */
export function plan(scenario: Scenario, options?: PlanOptions): Promise<Plans>;

export type FileContents = string | ArrayBuffer | ArrayBufferView | Blob;

/** A Hugging Face config.json. `model` is a value for the scenario's `model`. */
export function readModel(config: FileContents): Promise<ModelReport>;

/** Answers to what a sheet leaves open, and ways to watch and stop the reading. */
export interface ProfileOptions {
  decimal?: "point" | "comma";
  /** By header, or by number from 1: a unit such as "ms" or "GFLOP/s", or "name", "precision", "calls" or "ignored". */
  columns?: Record<string, string>;
  /** The sheet of a workbook to read. By default, the first that is mostly kernels. */
  sheet?: string;
  /** Aborting it stops the reading, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called with the share that has been read, from 0 to 1. */
  onProgress?: (share: number) => void;
}

/** A PyTorch trace, a profiler's export or a spreadsheet, gzipped or not. Rejects where a number could be read two ways. */
export function readProfile(file: FileContents, options?: ProfileOptions): Promise<Profile>;

export interface DeviceOptions {
  /** About how long to take, from 1 to 120. By default 10. */
  seconds?: number;
  /** From 1 to 64. By default, as many as the system has. */
  threads?: number;
  /** `false` leaves the GPU out. */
  gpu?: boolean;
  /** Aborting it stops the workers, and the call then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called with the share that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
}

/** Times this machine's arithmetic and memory. Rejects, with the cause, where no number could be trusted. */
export function measureDevice(options?: DeviceOptions): Promise<DeviceReport>;

export interface RunOptions extends Pick<DeviceOptions, "threads" | "signal"> {
  /** By default "tuned", which for a matmul is tiled. */
  kernel?: "naive" | "tuned";
}

/** Runs one op on this CPU, in fp32 unless it has `dtype=fp64`, and checks its results. */
export function runOp(op: string, options?: RunOptions): Promise<OpRun>;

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
  /** What "Copy link" gives: the playground's address, with all that is on screen. Null until there is a picture. */
  readonly link: string | null;
  /** Takes back the reader's last change, if there is one, and sends `input` and `change`. */
  undo(): void;
  redo(): void;
  /** Fills the screen with the figure, until Escape is pressed. Call it from a click, once the figure is ready. */
  present(): void;
}

/** What a task sends when it has been answered. It bubbles and is composed. */
export type AnswerEvent = CustomEvent<{
  isRight: boolean;
  mistake: string | null;
  guess: number | string | null;
}>;

declare global {
  interface HTMLElementEventMap {
    answer: AnswerEvent;
  }
  interface HTMLElementTagNameMap {
    "roofline-playground": RooflinePlayground;
  }
}
