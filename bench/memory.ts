// The browser's peak memory while 20 000 spectra of 2000 channels load, cross-validate and draw.
// It sums all the browser's processes, less what they held with an empty page. Linux only.

import { readFileSync } from "node:fs";
import { launch, serveSite } from "../tests/support/site.ts";
import { simulatedFile } from "./workloads.ts";

const [ROWS, CHANNELS] = [20_000, 2000];

const file = simulatedFile(ROWS, CHANNELS);
const [site, browser] = await Promise.all([serveSite(), launch()]);
const session = await browser.newBrowserCDPSession();

/** Memory that processes share is divided among them. */
async function bytesInUse(): Promise<number> {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const share = ({ id }: { id: number }): number =>
    Number(readFileSync(`/proc/${id}/smaps_rollup`, "utf8").match(/^Pss:\s*(\d+)/m)?.[1]);
  return 1024 * processInfo.map(share).reduce((sum, kilobytes) => sum + kilobytes);
}

const page = await browser.newPage();
page.setDefaultTimeout(120_000);
await page.goto(site.url);
await page.locator("h1").waitFor();
const empty = await bytesInUse();

async function watch(name: string, act: () => Promise<void>): Promise<void> {
  const start = performance.now();
  let [peak, isDone] = [0, false];
  const drawn = async (): Promise<void> => {
    await act();
    await page.getByRole("figure").first().waitFor();
    await page.locator('[aria-busy="true"]').first().waitFor({ state: "detached" });
    isDone = true;
  };
  const sample = async (): Promise<void> => {
    while (!isDone) {
      peak = Math.max(peak, (await bytesInUse()) - empty);
      await page.waitForTimeout(100);
    }
  };
  await Promise.all([drawn(), sample()]);
  const [seconds, times] = [(performance.now() - start) / 1e3, peak / (8 * ROWS * CHANNELS)];
  console.log(`${name}: ${seconds.toFixed(1)} s, ${times.toFixed(2)} times the matrix`);
}

await watch("Data", () => page.getByLabel("Open your spectra").first().setInputFiles(file));
await watch("Model", async () => {
  await page
    .getByRole("navigation", { name: "Views" })
    .getByRole("link", { name: "Model" })
    .click();
  await page
    .getByRole("group", { name: /RMSECV/ })
    .first()
    .waitFor();
});
await browser.close();
site.close();
