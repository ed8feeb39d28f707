// Floors against NVIDIA's whole H100 tables, of which tests/fixtures/h100-timings.tsv holds a few rows.
import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "csv-parse/sync";
import { analyze } from "../../pkg/roofline-playground.js";
import { file } from "./folder.js";

/**
 * @param {string} name
 * @returns {Record<string, number>[]}
 */
const table = (name) => parse(file(`timings/h100_${name}_bf16.csv`), { columns: true, cast: true });

/** @param {string} ops */
const floorOf = async (ops) => (await analyze({ chips: "h100", ops })).ops[0].on[0];

test("only matmuls that fit in L2 beat their floor", async () => {
  const rows = table("gemm");
  let faster = 0;
  for (const { m, k, n, latency_ms } of rows) {
    const op = `matmul(m=${m},k=${k},n=${n})`;
    const { times, seconds, bytes } = await floorOf(op);
    assert.ok(times.matrix <= latency_ms / 1e3, op);
    if (seconds <= latency_ms / 1e3) continue;
    assert.ok(bytes <= 50 * 2 ** 20, op);
    faster++;
  }
  assert.deepEqual([rows.length, faster], [400, 6]);
});

test("no attention beats its floor", async () => {
  const rows = [...table("attention_prefill"), ...table("attention_decode")];
  assert.equal(rows.length, 221 + 292);
  for (const row of rows) {
    const lengths = "step" in row ? `q_len=1,kv_len=${row.isl + row.step}` : `q_len=${row.isl},causal=true`;
    const heads = `heads=${row.num_heads},kv_heads=${row.num_key_value_heads},head_dim=${row.head_dim}`;
    const op = `attention(${lengths},${heads},batch=${row.batch_size})`;
    const { seconds } = await floorOf(op);
    assert.ok(seconds > 0 && seconds <= row.latency_ms / 1e3, op);
  }
});
