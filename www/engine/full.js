// The full engine: the whole API, every view and every level of controls.
import { Figure } from "#bindings/full";
import { runCourse } from "../course/course.js";
import { listenToControls } from "../figure/control-events.js";
import { listenToFiles, openSource } from "../figure/file-events.js";
import { listenToOperands } from "../figure/operand-events.js";
import { listenToSharing } from "../figure/share-events.js";
import { Shell } from "../figure/shell.js";
import { listenToTask, pose } from "../figure/task-events.js";
import { listenToTerms, writeTerms } from "../figure/terms.js";
import controlStyles from "../styles/controls.css";
import courseStyles from "../styles/course.css";
import dialogStyles from "../styles/dialogs.css";
import figureStyles from "../styles/figure.css";
import fileStyles from "../styles/files.css";
import generationStyles from "../styles/generations.css";
import layoutStyles from "../styles/layout.css";
import measureStyles from "../styles/measure.css";
import mediaStyles from "../styles/media.css";
import memoryStyles from "../styles/memory.css";
import modelStyles from "../styles/model.css";
import networkStyles from "../styles/network.css";
import resultStyles from "../styles/results.css";
import taskStyles from "../styles/task.css";
import bar from "../templates/bar.html";
import course from "../templates/course.html";
import dialogs from "../templates/dialogs.html";
import facts from "../templates/facts.html";
import field from "../templates/field.html";
import files from "../templates/files.html";
import full from "../templates/full.html";
import generations from "../templates/generations.html";
import kernels from "../templates/kernels.html";
import loading from "../templates/loading.html";
import measure from "../templates/measure.html";
import memory from "../templates/memory.html";
import model from "../templates/model.html";
import network from "../templates/network.html";
import opForm from "../templates/op-form.html";
import option from "../templates/option.html";
import roofline from "../templates/roofline.html";
import share from "../templates/share.html";
import setting from "../templates/setting.html";
import source from "../templates/source.html";
import specs from "../templates/specs.html";
import task from "../templates/task.html";
import workings from "../templates/workings.html";
import { expand, FIGURE_PARTS, sheetOf } from "./markup.js";

export { analyze, catalog, renderSvg, default as start } from "#bindings/full";
export { readModel, readProfile } from "./read.js";
export const isFull = true;

const PARTS = {
  ...FIGURE_PARTS,
  bar,
  course,
  dialogs,
  facts,
  field,
  files,
  full,
  generations,
  kernels,
  loading,
  measure,
  memory,
  model,
  network,
  opForm,
  option,
  roofline,
  setting,
  share,
  source,
  specs,
  task,
  workings,
};

/** @type {import("../figure/shell.js").Kit | undefined} */
let kit;

/** @param {[host: HTMLElement, root: ShadowRoot, frame: HTMLElement]} place */
export function createShell(...place) {
  kit ??= {
    Figure,
    sheet: sheetOf(
      [
        figureStyles,
        controlStyles,
        dialogStyles,
        resultStyles,
        layoutStyles,
        generationStyles,
        memoryStyles,
        networkStyles,
        fileStyles,
        modelStyles,
        measureStyles,
        taskStyles,
        courseStyles,
        mediaStyles,
      ].join(""),
    ),
    markup(controls, scenario) {
      if (["full", "task"].includes(controls)) return expand(PARTS, controls);
      return expand(PARTS, "minimal") + loading + (scenario.startsWith("view=lessons") ? course : "");
    },
    listen(shell, container, signal) {
      if (container.querySelector(".task")) return listenToTask(shell, container, signal);
      for (const listen of [listenToControls, listenToOperands, listenToSharing])
        listen(shell, container, signal);
      if (!container.querySelector(".course")) return undefined;
      if (container.querySelector(".paste")) listenToFiles(shell, container, signal);
      listenToTerms(container, signal);
      return runCourse(shell, container, signal);
    },
    openSource,
    pose,
    writeTerms,
  };
  return new Shell(kit, ...place);
}
