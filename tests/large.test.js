import assert from "node:assert/strict";
import { test } from "node:test";
import { figure, go, open, upload } from "./support/page.ts";
import { csv } from "./support/tables.ts";

const [ROWS, CHANNELS] = [3000, 500];

/** 13 MB, which is enough to be read in strips. Two bands overlap, and `oil` is the height of one. */
function mixtures() {
  const channels = Array.from({ length: CHANNELS }, (_, i) => i);
  const band = (i, centre) => Math.exp(-(((i - centre) / 60) ** 2));
  const row = (_, n) => {
    const [oil, water] = [Math.sin(n) ** 2, Math.cos(1.7 * n) ** 2];
    const value = (i) =>
      oil * band(i, 200) + water * band(i, 260) + 0.01 * Math.sin(n * n * i) ** 2;
    return [`s${n}`, oil.toFixed(3), ...channels.map((i) => value(i).toFixed(6))];
  };
  const header = ["sample", "oil", ...channels.map((i) => 2500 - 2 * i)];
  return [header, ...Array.from({ length: ROWS }, row)];
}

async function errorOf(t, rows) {
  const page = await open(t);
  await upload(page, "Open your spectra", csv("large.csv", rows));
  await page
    .getByText(/^3.?000 spectra/)
    .first()
    .waitFor();
  await go(page, "Model");
  return figure(page, "RMSECV");
}

test("a table read in strips gives the model of one read whole", async (t) => {
  const rows = mixtures();
  const inStrips = await errorOf(t, rows);
  assert.ok(Number(inStrips) > 0 && Number(inStrips) < 0.01, inStrips);
  // The last strip finds a row that is no spectrum, so the file is read again as a whole.
  assert.equal(await errorOf(t, [...rows, ["End of export"]]), inStrips);
});
