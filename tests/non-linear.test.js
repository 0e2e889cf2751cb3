import assert from "node:assert/strict";
import { test } from "node:test";
import {
  download,
  figure,
  go,
  open,
  openExample,
  press,
  screenshots,
  set,
  settled,
  table,
  upload,
} from "./support/page.ts";
import { csv, rowsOf } from "./support/tables.ts";

const chart = (page, title) => page.locator("figure.chart").filter({ hasText: title });

async function clickChart(page, title, across, down) {
  const stage = chart(page, title).locator(".chart-stage");
  const { width, height } = await stage.boundingBox();
  await stage.click({ position: { x: across * width, y: down * height } });
  await settled(page);
}

test("the example bends where PLS can't, and its charts steer the model", async (t) => {
  const page = await open(t);
  await openExample(page, "A curve that PLS misses");
  const [, plain, spline] = await table(page, "Kept runs");
  assert.deepEqual(plain.slice(0, 4), ["PLS", "1.990", "< 0.001", "SNV"]);
  assert.equal(spline[1], await figure(page, "RMSEP"));
  assert.ok(spline[1] <= 0.4 * plain[1]);

  const title = () => chart(page, "Fitted curve at").innerText();
  const before = await title();
  await clickChart(page, "Effect of each wavelength", 0.9, 0.5);
  assert.notEqual(await title(), before);

  await clickChart(page, "Error against penalty", 0.7, 0.7);
  await page.getByText("Fixed by you").waitFor();
  assert.notEqual(await page.getByRole("spinbutton", { name: "Penalty" }).inputValue(), "");

  await set(page, "Calibration", { Splines: 12, Penalty: 100, Components: 20 });
  assert.equal(await figure(page, "RMSEP"), "0.7438");
});

test("one click compares six methods, and a row opens as the model", async (t) => {
  const page = await open(t);
  await openExample(page, "Fat in meat");
  await press(page, "Keep this run");
  await press(page, "Compare six methods");
  const [, ...rows] = await table(page, "Kept runs");
  assert.equal(rows.length, 6);
  const curve = page.getByRole("row", { name: "Spline PLS, curve" });
  await curve.getByRole("button", { name: "Open" }).click();
  await settled(page);
  assert.equal(await figure(page, "RMSEP"), rows[4][1]);
  await chart(page, "The test set is rebuilt with an RMSE of").waitFor();
  await screenshots(page, "curve");

  await clickChart(page, "Rebuilding error against basis size", 0.3, 0.5);
  assert.notEqual(await page.getByRole("spinbutton", { name: "Splines" }).inputValue(), "");
  await curve.getByRole("button", { name: "Remove this run" }).click();
  await settled(page);
  assert.equal((await table(page, "Kept runs")).length, 1 + 5);
});

test("the best model is found, saved with a warning, and predicts the same", async (t) => {
  const page = await open(t);
  await openExample(page, "Oil in corn");
  const filling = page
    .getByRole("table", { name: "Leaderboard so far" })
    .waitFor({ state: "attached" });
  await press(page, "Find the best model");
  await filling;
  const error = await figure(page, "RMSEP");
  const plain = await figure(page, "Best plain PLS");
  assert.equal((await table(page, "Leaderboard")).length, 1 + 30);

  await press(page, "Save model");
  await page.getByRole("dialog", { name: "This file will hold your spectra" }).waitFor();
  await screenshots(page, "save-spectra");
  const model = await download(page, "Save with the spectra");

  await page.getByRole("row", { name: "Best plain PLS" }).getByRole("button").click();
  await settled(page);
  assert.equal(await figure(page, "RMSEP"), plain);

  await go(page, "Predict");
  await upload(page, "Open a model file", model);
  const [heading, ...rows] = rowsOf("corn-m5.csv");
  const unseen = [0, 1, 2, 4, 13, 19, 22, 23, 25, 26, 28, 38, 44, 49, 57, 65].map(
    (row) => rows[row],
  );
  await upload(page, "Open new spectra", csv("new.csv", [heading, ...unseen]));
  assert.equal(await figure(page, "RMSEP"), error);
});
