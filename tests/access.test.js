// Every view, with results in it, passes the checks in support/inspect.ts.

import assert from "node:assert/strict";
import { test } from "node:test";
import { goToExport, openFile } from "./support/field.ts";
import { inspect } from "./support/inspect.ts";
import { download, figure, go, open, openExample, press, settled, upload } from "./support/page.ts";
import { csv, rowsOf } from "./support/tables.ts";

const [HEADING, ...CORN] = rowsOf("corn-m5.csv");
const NEW = csv("new.csv", [HEADING, ...CORN.slice(68)]);

test("the first screen, and the views before there are data", async (t) => {
  const page = await open(t);
  await inspect(page, "home");
  for (const view of ["Model", "Predict"]) {
    await go(page, view);
    await inspect(page, `empty-${view}`);
  }
});

test("the views of a calibration", async (t) => {
  const page = await open(t);
  await upload(page, "Open your spectra", csv("corn.csv", [HEADING, ...CORN.slice(0, 50)]));
  await inspect(page, "data");
  await press(page, "Review how it was read");
  await inspect(page, "review");
  await page.keyboard.press("Escape");
  await go(page, "Preprocess");
  await inspect(page, "no-steps");
  await press(page, "Add a step");
  await inspect(page, "steps");
  await press(page, "Savitzky–Golay");
  await inspect(page, "preprocess");
  await go(page, "Model");
  await inspect(page, "model");
  await go(page, "Predict");
  await upload(page, "Open new spectra", NEW);
  await inspect(page, "predict");
  await go(page, "Wavelengths");
  await press(page, "Compare four selectors");
  await inspect(page, "wavelengths");
  await page.getByRole("link", { name: "Overtone" }).click();
  await page.getByText("Your work on this device").waitFor();
  await inspect(page, "saved-work");
});

test("the views of non-linear models", async (t) => {
  const page = await open(t);
  await openExample(page, "A curve that PLS misses");
  await inspect(page, "splines");
  await page.getByRole("link", { name: "Overtone" }).click();
  await openExample(page, "Oil in corn");
  await press(page, "Find the best model");
  await inspect(page, "leaderboard");
});

test("a transfer, and what is exported of it", async (t) => {
  const page = await open(t);
  await openExample(page, "Corn on two instruments");
  await inspect(page, "transfer");
  await page.getByLabel("All statistics").check();
  await inspect(page, "transfer-statistics");
  await goToExport(page);
  await inspect(page, "export");
  await inspect(await openFile(t, (await download(page, "Export report")).text), "report");
  await page.getByRole("button", { name: "Add to this device’s checker" }).click();
  await upload(page, "Check samples", csv("new.csv", rowsOf("corn-mp6.csv").slice(0, 7)));
  for (const view of ["Check", "Log", "Models"]) {
    await go(page, view);
    await inspect(page, `checker-${view}`);
  }
});

test("the simulator, and the lessons, each of which leads to the next", async (t) => {
  const page = await open(t, "#/learn/simulator");
  await page.locator(".chart").first().waitFor();
  await inspect(page, "simulator");
  await go(page, "Learn");
  await inspect(page, "learn");
  const titles = await page.getByRole("listitem").getByRole("heading").allInnerTexts();
  assert.equal(titles.length, 9);
  for (const [index, title] of titles.entries()) {
    await page.getByRole("link", { name: title }).click();
    await page.getByRole("heading", { level: 1, name: title }).waitFor();
    await page.locator(".chart").first().waitFor();
    await inspect(page, `lesson-${index + 1}`);
  }
});

test("the keyboard alone opens an example, asks for help and changes a setting", async (t) => {
  const page = await open(t);
  const tabTo = async (target) => {
    for (let presses = 0; presses < 60; presses++) {
      await page.keyboard.press("Tab");
      if (await target.evaluate((element) => element === document.activeElement)) return;
    }
    assert.fail(`Tab never reaches ${target}`);
  };
  await tabTo(page.getByRole("button", { name: "Oil in corn" }));
  await page.keyboard.press("Enter");
  await page.getByRole("group", { name: "RMSEP" }).waitFor();

  await tabTo(page.getByRole("button", { name: "Explain Most components" }));
  await page.keyboard.press("Enter");
  await page.getByText("Every count of components").waitFor();
  await page.keyboard.press("Escape");
  await tabTo(page.getByLabel("Most components", { exact: true }));
  await page.keyboard.type("4");
  await settled(page);
  assert.equal(await figure(page, "Components"), "4");
});
