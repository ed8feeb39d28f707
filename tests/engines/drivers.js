// Firefox and WebKit behind one small interface. Chromium has the whole of tests/browser/.
import { spawn } from "node:child_process";
import net from "node:net";
import { setTimeout } from "node:timers/promises";
import puppeteer from "puppeteer-core";

export async function firefox() {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.ROOFLINE_FIREFOX,
    timeout: 120_000,
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  await page.setViewport({ width: 1200, height: 800 });
  return {
    go: (address) => page.goto(address),
    run: (script, ...given) => page.evaluate(script, ...given),
    async drag({ x, y }, by) {
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + by, y, { steps: by ? 6 : 1 });
      await page.mouse.up();
    },
    press: (key) => page.keyboard.press(key),
    close: () => browser.close(),
  };
}

/** WebDriver's codes for the keys that are not characters. */
const KEYS = { ArrowRight: "\ue014", PageDown: "\ue00f", Enter: "\ue007" };

async function freePort() {
  const server = net.createServer();
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

/** WebKitGTK's MiniBrowser, by WebDriver, on a display of its own. */
export async function webkit() {
  const port = await freePort();
  const driver = spawn(
    "xvfb-run",
    ["-a", "-s", "-screen 0 1280x1024x24", "WebKitWebDriver", `--port=${port}`],
    { detached: true, stdio: "ignore" },
  );
  driver.unref();
  async function send(path, body, method = "POST") {
    const { value } = await (
      await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) })
    ).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  for (let tries = 0; tries < 600 && !(await send("/status", undefined, "GET").catch(() => false)); tries++)
    await setTimeout(200);
  const session = `/session/${(await send("/session", { capabilities: {} })).sessionId}`;
  await send(`${session}/window/rect`, { width: 1200, height: 900 });
  const act = (type, actions) => send(`${session}/actions`, { actions: [{ id: type, type, actions }] });
  const move = (x, y) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 30 });
  return {
    go: (url) => send(`${session}/url`, { url }),
    run: (script, ...args) =>
      send(`${session}/execute/sync`, { script: `return (${script})(...arguments)`, args }),
    drag: ({ x, y }, by) =>
      act("pointer", [
        move(x, y),
        { type: "pointerDown", button: 0 },
        move(x + by / 2, y),
        move(x + by, y),
        { type: "pointerUp", button: 0 },
      ]),
    press: (key) =>
      act(
        "key",
        ["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[key] ?? key })),
      ),
    async close() {
      await send(session, undefined, "DELETE");
      process.kill(-driver.pid);
    },
  };
}
