// The built module against figures from real models and real profiles. tests/samples/ reads the whole files.
import assert from "node:assert/strict";
import { test } from "node:test";
import { analyze, readProfile } from "../../pkg/roofline-playground.js";
import { assertNear } from "./near.js";

/** Parameters, active ones and bf16 KV bytes a token: each publisher's config, instantiated by transformers 5.27. */
const MODELS = {
  "deepseek-v3": [671_026_404_352, 37_552_282_624, 70_272],
  "gemma-2-9b": [9_241_705_984, 9_241_705_984, 344_064],
  "gemma-3-27b": [27_009_346_304, 27_009_346_304, 507_904],
  "gpt-oss-20b": [20_914_757_184, 4_187_440_704, 49_152],
  "llama-2-7b": [6_738_415_616, 6_738_415_616, 524_288],
  "llama-3.1-405b": [405_853_388_800, 405_853_388_800, 516_096],
  "llama-3.1-70b": [70_553_706_496, 70_553_706_496, 327_680],
  "llama-3.1-8b": [8_030_261_248, 8_030_261_248, 131_072],
  "llama-4-scout": [107_769_861_120, 17_172_894_720, 196_608],
  "mistral-7b-v0.1": [7_241_732_096, 7_241_732_096, 131_072],
  "mixtral-8x7b": [46_702_792_704, 12_879_925_248, 131_072],
  "qwen2.5-7b": [7_615_616_512, 7_615_616_512, 57_344],
  "qwen3-30b-a3b": [30_532_122_624, 3_353_032_704, 98_304],
  "qwen3-8b": [8_190_735_360, 8_190_735_360, 147_456],
};

test("each preset is counted as transformers counts its publisher's config", async () => {
  for (const [id, expected] of Object.entries(MODELS)) {
    const { parameters, activeParameters, kvBytesPerToken } = (await analyze({ model: id })).model;
    assert.deepEqual([parameters, activeParameters, kvBytesPerToken], expected, id);
  }
});

/** @param {(string | number)[][]} rows */
const csv = (rows) => rows.map((row) => row.map((cell) => `"${cell}"`).join()).join("\n");

// NERSC's GPP kernel, as profiled in github.com/rashwanth/RooflineAnalysis_On_NVIDIA_GPU (LBNL's BSD licence).
test("Nsight Compute's counters give a real kernel's work and time", async () => {
  const metrics = [
    ["dram__bytes.sum", "byte", "134,957,158,144"],
    ["sm__cycles_elapsed.avg", "cycle", "36,873,068,823"],
    ["sm__cycles_elapsed.avg.per_second", "hz", "1,619,726,202.90"],
    ["sm__sass_thread_inst_executed_op_dadd_pred_on.sum", "inst", "122,305,685,313"],
    ["sm__sass_thread_inst_executed_op_dfma_pred_on.sum", "inst", "734,774,600,586"],
    ["sm__sass_thread_inst_executed_op_dmul_pred_on.sum", "inst", "371,957,323,851"],
    ["sm__sass_thread_inst_executed_op_ffma_pred_on.sum", "inst", "24,541,362,358"],
  ];
  const header = ["ID", "Process ID", "Kernel Name", "Metric Name", "Metric Unit", "Metric Value"];
  const { kernels } = await readProfile(csv([header, ...metrics.map((metric) => [0, 1, "gpp", ...metric])]));
  assert.deepEqual(
    kernels.map(({ name, dtype, bytes }) => [name, dtype, bytes]),
    [["gpp", "fp64", 134_957_158_144]],
  );
  assertNear(kernels[0].flops, 122_305_685_313 + 371_957_323_851 + 2 * 734_774_600_586, "FLOPs");
  assertNear(kernels[0].seconds, 36_873_068_823 / 1_619_726_202.9, "seconds");
});

// A fusion on a v6e, from a test trace of github.com/openxla/xprof (Apache-2.0).
test("XProf's rates give a real fusion's work", async () => {
  const row = {
    "HLO op category": "loop fusion",
    "HLO op name": "broadcast_add_fusion",
    "#Occurrences": 400,
    "Avg. time (us)": 7976.4559125,
    "Model GFLOP/s": 168.26737271833446,
    "HBM BW (GiB/s)": 1253.6896222705725,
  };
  const { kernels } = await readProfile(csv([Object.keys(row), Object.values(row)]));
  assert.deepEqual(
    kernels.map(({ name, calls }) => [name, calls]),
    [["broadcast_add_fusion", 400]],
  );
  // It reads f32[5,1024,1024,256], adds once to each element, and writes it.
  const elements = 5 * 1024 * 1024 * 256;
  assertNear(kernels[0].flops, elements, "FLOPs");
  assertNear(kernels[0].bytes, 2 * 4 * elements, "bytes");
  assertNear(kernels[0].seconds, 7976.456e-6, "seconds");
});
