import { chromium } from "playwright-core";
import { serve } from "../../cli/server.js";

const PICTURES = {
  roofline: "",
  generations: "view=generations",
  memory: "view=memory&chips=v6e&ops=matmul(m=64,k=4096,n=4096,w_in=host)",
  network: "view=network&chips=7x&slice=4x4x4",
  model: "view=model",
  measure:
    "view=measure&chips=7x,v6e&per=device&ops=" +
    [
      [4096, 153.9],
      [512, 2.555],
      [1024, 6.14],
      [2048, 25.29],
      [16384, 9258],
    ]
      .map(([n, time]) => `square_matmul(n=${n},seconds=${time}us,name=${n}³)`)
      .join(";"),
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
