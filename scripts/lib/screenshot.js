import { chromium } from "playwright-core";
import { serve } from "../../cli/server.js";

const PICTURES = {
  roofline: "",
  generations: "view=generations",
  memory: "view=memory&chips=v6e&ops=matmul(m=64,k=4096,n=4096,w_in=host)",
  network: "view=network&chips=7x&slice=4x4x4",
};

const { address, server } = await serve("dist", 0);
const browser = await chromium.launch({ executablePath: process.env.ROOFLINE_BROWSER });
for (const [name, scenario] of Object.entries(PICTURES)) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" });
  await page.goto(`${address}#${scenario}`);
  await page.locator("canvas[width]").waitFor();
  await page.screenshot({ path: `docs/images/${name}.png` });
}
await browser.close();
server.close();
