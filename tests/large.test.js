import assert from "node:assert/strict";
import { test } from "node:test";
import { figure, go, open, upload } from "./support/page.ts";
import { csv, mixtures } from "./support/tables.ts";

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
