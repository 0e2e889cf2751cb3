import assert from "node:assert/strict";
import { test } from "node:test";
import {
  download,
  example,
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

const CORN_TEST_ROWS = [0, 1, 2, 4, 13, 19, 22, 23, 25, 26, 28, 38, 44, 49, 57, 65];

test("the paper's corn model is made, saved, and used after a reload", async (t) => {
  const page = await open(t);
  await upload(page, "Open your spectra", example("corn-m5.csv"));
  await go(page, "Model");
  await set(page, "Calibration", { Property: "oil", Method: "pls", "Most components": 15 });
  await set(page, "Test set", { Split: "ks", "Calibration share": 0.8 });
  await set(page, "Cross-validation", { "Fold plan": "blocks", Folds: 10 });
  assert.equal(await figure(page, "RMSEP"), "0.05664");
  const errors = (await table(page, "Figures of merit")).map(([name, , rmse]) => [name, rmse]);
  assert.deepEqual(errors.slice(1, 3), [
    ["RMSEC, fitted", "0.02686"],
    ["RMSECV, used to choose", "0.05050"],
  ]);
  const model = await download(page, "Save model");

  await page.reload();
  await go(page, "Predict");
  await upload(page, "Open a model file", model);
  await page.getByText("A saved model").waitFor();
  const [heading, ...rows] = rowsOf("corn-m5.csv");
  const unseen = CORN_TEST_ROWS.map((row) => rows[row]);
  await upload(page, "Open new spectra", csv("new.csv", [heading, ...unseen]));
  assert.equal(await figure(page, "RMSEP"), "0.05664");
  assert.equal(await figure(page, "Bias"), "−0.01327");
  assert.equal(await figure(page, "OK"), "16");

  const lines = (await download(page, "Export CSV")).text.trim().split("\r\n").slice(1);
  const squares = lines.map((line, row) => (line.split(",")[1] - unseen[row][1]) ** 2);
  assert.equal(Math.sqrt(squares.reduce((a, b) => a + b) / 16).toFixed(5), "0.05664");
});

test("a separate test file gives the figure that the same split gives", async (t) => {
  const page = await open(t);
  const [heading, ...rows] = rowsOf("tecator.csv");
  await upload(page, "Open your spectra", csv("train.csv", [heading, ...rows.slice(0, 158)]));
  await go(page, "Preprocess");
  await page.getByRole("button", { name: "Add a step" }).click();
  await page.getByRole("button", { name: "Standard normal variate" }).click();
  await go(page, "Model");
  await set(page, "Calibration", { Property: "fat" });
  await set(page, "Cross-validation", { "Fold plan": "loo" });
  await upload(page, "Open a separate test file", csv("test.csv", [heading, ...rows.slice(158)]));
  assert.equal(await figure(page, "RMSEP"), "1.990");

  await page.getByRole("button", { name: "Remove test.csv" }).click();
  await settled(page);
  assert.match(await page.locator(".figure.headline").innerText(), /RMSECV.*Nested/s);
});

test("a click on the error curve fixes the components", async (t) => {
  const page = await open(t);
  await openExample(page, "Oil in corn");
  const curve = page.getByRole("figure", { name: "Error against components" });
  await curve.getByRole("application").click();
  await settled(page);
  const fixed = await page
    .getByRole("spinbutton", { name: "Components", exact: true })
    .inputValue();
  assert.ok(fixed > 3 && fixed < 12, fixed);
  assert.equal(await figure(page, "Components"), fixed);

  await page.getByRole("button", { name: "Choose for me" }).click();
  await settled(page);
  assert.equal(await figure(page, "RMSEP"), "0.05664");
});

test("each method gives a model, and each keeps its own charts", async (t) => {
  const page = await open(t);
  await openExample(page, "Fat in meat");
  const errors = new Set();
  for (const [method, curves] of Object.entries({ mlr: 0, pcr: 1, pls: 1 })) {
    await set(page, "Calibration", { Method: method });
    errors.add(await figure(page, "RMSEP"));
    assert.equal(await page.getByRole("figure", { name: "Error against" }).count(), curves);
  }
  assert.equal(errors.size, 3);
});

test("a setting that can't work says why, and nothing can be saved from it", async (t) => {
  const page = await open(t);
  await openExample(page, "Oil in corn");
  await set(page, "Test set", { "Validation share": 0.5 });
  assert.match(
    await page.getByRole("alert").innerText(),
    /^Kennard–Stone: .*add up to more than 1/,
  );
  assert.ok(await page.getByRole("button", { name: "Save model" }).isDisabled());
  await screenshots(page, "refused");

  await set(page, "Test set", { "Validation share": 0 });
  await set(page, "Calibration", { "Most components": 0 });
  await page.getByText("Must be a whole number from 1 to").first().waitFor();
  await set(page, "Calibration", { "Most components": 15 });
  assert.equal(await page.getByRole("alert").count(), 0);
  assert.equal(await figure(page, "RMSEP"), "0.05664");
});

test("one click tries a usual step, and shows what it does to the error", async (t) => {
  const page = await open(t);
  await openExample(page, "Fat in meat");
  await go(page, "Preprocess");
  await press(page, "Remove step 1");
  assert.equal(await figure(page, "Error after"), "–");
  await press(page, "SNV");
  const after = await figure(page, "Error after");
  assert.ok(Number(after) < Number(await figure(page, "Error before")));
  await go(page, "Model");
  assert.equal(await figure(page, "RMSECV"), after);
});

test("steps can be set, moved and removed", async (t) => {
  const page = await open(t);
  await openExample(page, "Fat in meat");
  await go(page, "Preprocess");
  const after = page.getByRole("figure", { name: "After" });
  await page.getByRole("button", { name: "Add a step" }).click();
  await page.getByRole("button", { name: "Savitzky–Golay" }).click();
  await set(page, "Steps", { Derivative: 2 });
  await after.getByText("Standard normal variate → Savitzky–Golay").waitFor();
  await screenshots(page, "chain");
  await page.getByRole("button", { name: "Move step 2 up" }).click();
  await after.getByText("Savitzky–Golay → Standard normal variate").waitFor();
  await page.getByRole("button", { name: "Remove step 2" }).click();
  await go(page, "Model");
  assert.equal(await figure(page, "RMSEP"), "1.912");
});

test("the charts in sight are drawn first, and then the others", async (t) => {
  const page = await open(t);
  await openExample(page, "Oil in corn");
  await page.evaluate(() => {
    window.drawn = [];
    const note = ({ target }) => {
      if (target.matches('.chart-stage[aria-busy="false"]')) {
        window.drawn.push(target.closest("figure").ariaLabel);
      }
    };
    const observer = new MutationObserver((changes) => changes.forEach(note));
    observer.observe(document.body, { subtree: true, attributeFilter: ["aria-busy"] });
    document.querySelector('figure[aria-label="Scores"]').scrollIntoView();
  });
  await set(page, "Calibration", { "Most components": 12 });
  await settled(page);
  const drawn = await page.evaluate(() => window.drawn);
  assert.ok(drawn.indexOf("Loadings") < drawn.indexOf("Reference against predicted"), drawn.join());
  assert.equal(new Set(drawn).size, await page.locator("figure.chart").count());
});
