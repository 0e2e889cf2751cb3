import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { downloadPath, goToExport } from "./support/field.ts";
import { figure, go, open, upload } from "./support/page.ts";
import { csv, mixtures } from "./support/tables.ts";

async function errorOf(t, file) {
  const page = await open(t);
  await upload(page, "Open your spectra", file);
  await page
    .getByText(/^3.?000 spectra/)
    .first()
    .waitFor();
  await go(page, "Model");
  return [await figure(page, "RMSECV"), page];
}

test("a table read in strips gives the model of one read whole", async (t) => {
  const rows = mixtures();
  const [inStrips] = await errorOf(t, csv("large.csv", rows));
  assert.ok(Number(inStrips) > 0 && Number(inStrips) < 0.01, inStrips);
  // The last strip finds a row that is no spectrum, so the file is read again as a whole.
  const [whole] = await errorOf(t, csv("large.csv", [...rows, ["End of export"]]));
  assert.equal(whole, inStrips);
});

test("its project takes half the room of its numbers, and gives the same model", async (t) => {
  const [error, page] = await errorOf(t, csv("large.csv", mixtures()));
  await goToExport(page);
  const project = await downloadPath(t, page, "Save project");
  assert.ok(statSync(project).size < 0.6 * 8 * 3000 * 500);
  assert.equal((await errorOf(t, project))[0], error);
});
