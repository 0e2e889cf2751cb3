// Every folder in fixtures/saved/ holds what one version of Overtone saved, and must open for ever.
// To add one: SAVE_EXAMPLES=NAME ./dev test tests/saved.test.js

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  downloadPath,
  goToExport,
  MEAT,
  MEAT_HEADING,
  records,
  scratch,
  storage,
  withMeat,
} from "./support/field.ts";
import { download, figure, go, open, set, settled, site, upload } from "./support/page.ts";
import { ROOT } from "./support/site.ts";
import { csv } from "./support/tables.ts";

const SAVED = join(ROOT, "tests/fixtures/saved");
const SMALL = [MEAT_HEADING, ...MEAT.slice(0, 24)].map((row) =>
  row.filter((_, i) => i < 4 || i % 5 === 0),
);
const TODAY = csv("today.csv", SMALL.slice(0, 4));

async function predictions(page) {
  await go(page, "Predict");
  await upload(page, "Open new spectra", TODAY);
  return records((await download(page, "Export CSV")).text).map((row) => Number(row.value));
}

function assertClose(actual, expected) {
  assert.equal(actual.length, expected.length);
  for (const [i, value] of actual.entries())
    assert.ok(Math.abs(value / expected[i] - 1) < 1e-9, `${value}`);
}

/** The page, started on a device that holds these records. */
async function deviceWith(t, stored, path) {
  const page = await open(t);
  await storage(page, stored);
  await page.goto("about:blank");
  await page.goto(site.url + path);
  await page.locator("h1").waitFor();
  await settled(page);
  return page;
}

if (process.env.SAVE_EXAMPLES) {
  test("saving the examples", async (t) => {
    const folder = join(SAVED, process.env.SAVE_EXAMPLES);
    const write = (name, value) =>
      writeFileSync(join(folder, name), `${JSON.stringify(value, null, 1)}\n`);
    mkdirSync(folder, { recursive: true });
    const page = await withMeat(t, SMALL);
    await set(page, "Calibration", { Property: "fat" });
    await go(page, "Preprocess");
    await page.getByRole("button", { name: "Add a step" }).click();
    await page.getByRole("button", { name: /^Multiplicative|^Scatter correction/ }).click();
    write("predictions.json", await predictions(page));
    await goToExport(page);
    await page.getByLabel("Unit").fill("%");
    copyFileSync(await downloadPath(t, page, "Save model"), join(folder, "model.json"));
    copyFileSync(await downloadPath(t, page, "Save project"), join(folder, "project.overtone"));
    await page.getByRole("button", { name: "Add to this device’s checker" }).click();
    await upload(page, "Check samples", csv("past.csv", SMALL.slice(0, 9)));
    await go(page, "Log");
    for (const [row, box] of (await page.getByPlaceholder("Lab value").all()).entries()) {
      await box.fill(`${Number(SMALL[8 - row][2]) + 5}`);
      await box.blur();
    }
    await page.getByRole("button", { name: "Correct the bias" }).click();
    await go(page, "Check");
    write("storage.json", await storage(page));
  });
}

for (const version of process.env.SAVE_EXAMPLES ? [] : readdirSync(SAVED)) {
  const path = (name) => join(SAVED, version, name);
  const [expected, stored] = ["predictions.json", "storage.json"].map((name) =>
    JSON.parse(readFileSync(path(name))),
  );

  test(`a model of ${version} predicts as it did`, async (t) => {
    const page = await open(t, "#/predict");
    await upload(page, "Open a model file", path("model.json"));
    assertClose(await predictions(page), expected);
  });

  test(`a project of ${version} opens`, async (t) => {
    const page = await open(t);
    await upload(page, "Open your spectra", path("project.overtone"));
    assertClose(await predictions(page), expected);
  });

  test(`the storage of ${version} gives back its work, checker, log and correction`, async (t) => {
    const page = await deviceWith(t, stored, "#/model");
    assertClose(await predictions(page), expected);
    await page.goto(`${site.url}checker.html`);
    await upload(page, "Check samples", TODAY);
    await go(page, "Log");
    const log = records((await download(page, "Export log")).text);
    assert.deepEqual([log.length, log.filter((row) => row.lab).length, log[0].unit], [11, 8, "%"]);
    assert.ok(log[8].correction > 3);
    assertClose(
      log.slice(8).map((row) => row.value - row.correction),
      expected,
    );
  });

  const newer = (text) => text.replace(/"version":\d+/, '"version":999');
  const edited = (text) => text.replace('"fat"', '"fit"');

  test(`a newer or damaged file of ${version} is refused, and the open work is untouched`, async (t) => {
    const page = await withMeat(t);
    const [error, before] = [await figure(page, "RMSECV"), await storage(page)];
    const refuses = async (label, name, spoil, message) => {
      const spoilt = join(scratch(t), name);
      writeFileSync(spoilt, spoil(readFileSync(path(name), "latin1")), "latin1");
      await upload(page, label, spoilt);
      assert.match(await page.getByRole("alert").innerText(), message);
    };
    const faults = [
      [newer, /version 999.*newer Overtone/],
      [edited, /damaged/],
      [(text) => text.slice(0, -20), /damaged/],
      [(text) => text.slice(0, 200), /damaged/],
    ];
    const flipped = (text) => `${text.slice(0, -3000)}?${text.slice(-2999)}`;
    await goToExport(page);
    for (const fault of [...faults, [flipped, /damaged/]])
      await refuses("Open a project", "project.overtone", ...fault);
    await refuses("Open a project", "model.json", (text) => text, /a project file is needed/);
    await go(page, "Predict");
    for (const fault of faults) await refuses("Open a model file", "model.json", ...fault);
    await go(page, "Model");
    assert.equal(await figure(page, "RMSECV"), error);
    assert.deepEqual(await storage(page), before);
  });

  for (const [spoil, message] of [
    [newer, /newer Overtone/],
    [edited, /damaged/],
  ]) {
    test(`storage of ${version} that is ${spoil.name} is refused, and left as it is`, async (t) => {
      const spoilt = Object.fromEntries(
        Object.entries(stored).map(([key, value]) => [key, value.blob ? value : spoil(value)]),
      );
      const page = await deviceWith(t, spoilt, "");
      await page.locator(".toasts").getByText(message).waitFor();
      await upload(page, "Open your spectra", TODAY);
      await page.goto(`${site.url}checker.html`);
      await page.getByText(message).waitFor();
      await upload(page, "Open models", path("model.json"));
      const after = await storage(page);
      for (const [key, value] of Object.entries(spoilt)) assert.deepEqual(after[key], value, key);
    });
  }
}
