// Which tags of a Markdown file `roofline check` takes for live, and on which lines.
import assert from "node:assert/strict";
import { test } from "node:test";
import { check } from "../../cli/check.js";
import { scratch } from "./scratch.js";

const BAD = '<roofline-playground chips="v6r"></roofline-playground>';

/** LIVE and CODE each stand for a bad tag. Only the first kind is to be reported. */
const PAGES = {
  "code spans": "`CODE` LIVE ``a ` CODE``\n`over\nCODE` LIVE",
  "a lone backtick": "`\n\nLIVE\n\n`",
  "an escaped backtick": "\\` LIVE \\`",
  "fences of both kinds": "```html\nCODE\n```\nLIVE\n~~~\n```\nCODE\n~~~\nLIVE",
  "a longer fence": "````md\n```\nCODE\n```\nCODE\n````\nLIVE",
  "a fence that never ends": "LIVE\n```\n\nCODE",
  "a fence in a quotation": "> ```\n> CODE\n>\n> ```\n> LIVE",
  "a fence in a list": "- ```html\n  CODE\n\n  ```\n- LIVE",
  "a fence in HTML": "<details markdown>\n`CODE`\n```\nCODE\n\n```\nLIVE\n</details>",
  "MkDocs' admonitions": "!!! note\n\n    LIVE\n\n    ```html\n    CODE\n\n    ```\n\n    `CODE` LIVE",
  "MkDocs' nested tabs": '=== "a"\n    !!! tip\n        ~~~\n        CODE\n        ~~~\n\n        LIVE',
  "MyST's raw": "```{raw} html\nLIVE\n```\nLIVE",
  "MyST's code": "```{code-block} html\nCODE\n```\n```{literalinclude} a\nCODE\n```",
  "MyST's nested directives":
    "````{note}\n`CODE` LIVE\n```html\n\nCODE\n```\n```{raw} html\nLIVE\n```\n````\nLIVE",
  "Pandoc's raw": "```{=html}\nLIVE\n```\n```{=latex}\nCODE\n```\n```{.html}\nCODE\n```",
  "Quarto's cells": "```{python}\nCODE\n```\n```{r}\nCODE\n```\nLIVE",
  "footnotes and images": "[^1]: a\n\n[^2]: b '`CODE`'\n\n![`CODE`](a.png) LIVE",
  "comments and scripts": "<!--\n\nCODE\n\n-->\n<script>\n\n'CODE'\n</script>\nLIVE",
  "a byte order mark, tabs and wide characters": "\uFEFF𝄞\t`CODE`LIVE`CODE`\n-\t`CODE`LIVE",
};

for (const [name, page] of Object.entries(PAGES)) {
  test(`check tells code from live tags: ${name}`, async (t) => {
    const file = `${scratch(t, { "a.md": page.replace(/LIVE|CODE/g, BAD) })}/a.md`;
    const { files, problems } = await check([file]);
    const lines = page
      .split("\n")
      .flatMap((line, at) => (line.includes("LIVE") ? [`${file}:${at + 1}`] : []));
    assert.deepEqual([files, problems.map((problem) => problem.split(": Unknown chip")[0])], [1, lines]);
  });
}

test("backticks in an attribute are not code", async (t) => {
  const folder = scratch(t, { "a.md": '<roofline-playground\n  chips="`v6e`"></roofline-playground>' });
  assert.match((await check([folder])).problems.join(), /a\.md:2: .*`v6e`/);
});
