import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  goToExport,
  MEAT,
  MEAT_HEADING,
  openFile,
  records,
  scratch,
  withMeat,
} from "./support/field.ts";
import {
  download,
  example,
  figure,
  go,
  open,
  openExample,
  screenshots,
  settled,
  upload,
} from "./support/page.ts";
import { csv } from "./support/tables.ts";

test("a report stands alone, with the figures, charts, fingerprints and command", async (t) => {
  const page = await open(t);
  await openExample(page, "Oil in corn");
  await page
    .getByRole("table", { name: "Samples" })
    .getByRole("cell", { name: "75", exact: true })
    .click();
  await page.getByRole("button", { name: "Exclude", exact: true }).click();
  await settled(page);
  const error = await figure(page, "RMSEP");
  const { fingerprint } = JSON.parse((await download(page, "Save model")).text);
  await goToExport(page);

  const report = await openFile(t, (await download(page, "Export report")).text);
  const text = await report.locator("body").innerText();
  for (const part of [
    `RMSEP ${error}`,
    fingerprint,
    "Excluded samples\n75",
    "overtone calibrate corn-m5.csv --property oil --model pls:max=15 --split ks:cal=0.8 --cv blocks:folds=10 --exclude 75",
  ]) {
    assert.ok(text.includes(part), part);
  }
  assert.match(text, /Overtone \d+\.\d+\.\d+.*Fingerprint [0-9a-f]{16}/s);
  const widths = await report.evaluate(() =>
    [...document.images].map((image) => image.naturalWidth),
  );
  assert.ok(widths.length >= 6 && widths.every((width) => width > 0));

  await report.setViewportSize({ width: 670, height: 900 });
  await report.emulateMedia({ media: "print" });
  assert.equal(
    await report.evaluate(() => document.documentElement.scrollWidth),
    670,
    "it fits A4",
  );
});

test("the command gives a shell the user's names as they are", async (t) => {
  const property = "-fat's $(echo x) `y` *";
  const page = await withMeat(t, [MEAT_HEADING.with(1, property), ...MEAT.slice(0, 30)]);
  await goToExport(page);
  const script = join(scratch(t), "repeat.sh");
  writeFileSync(
    script,
    `overtone() { printf '%s\\n' "$@"; }\n${await page.locator(".command").innerText()}`,
  );
  const words = execFileSync("sh", [script], { encoding: "utf8" }).split("\n");
  assert.deepEqual(words.slice(0, 3), ["calibrate", "meat.csv", `--property=${property}`]);
});

test("coefficients are exported in raw units, and only for a linear model", async (t) => {
  const page = await open(t);
  const rows = [0, 10, 20, 30].map((x, row) => [`s${row}`, 1 + x / 5, x, 5]);
  await upload(page, "Open your spectra", csv("line.csv", [["sample", "y", 1000, 1002], ...rows]));
  await go(page, "Preprocess");
  await page.getByRole("button", { name: "Add a step" }).click();
  await page.getByRole("button", { name: "Autoscal" }).click();
  await goToExport(page);
  const table = records((await download(page, "Export coefficients")).text);
  assert.deepEqual(
    table.map((row) => [row["Wavelength (nm)"], Number(Number(row.Coefficient).toFixed(12))]),
    [
      ["Intercept", 1],
      ["1000", 0.2],
      ["1002", 0],
    ],
  );

  await page.getByRole("link", { name: "Overtone" }).click();
  await openExample(page, "Fat in meat");
  await goToExport(page);
  await page.getByRole("button", { name: "Export coefficients" }).click();
  assert.match(await page.getByRole("alert").innerText(), /not linear/);
});

test("a report has the comparisons that were made, and a checker the transferred model", async (t) => {
  const page = await open(t);
  await openExample(page, "Oil in corn");
  await go(page, "Transfer");
  await upload(page, "Open the secondary's spectra", example("corn-mp6.csv"));
  const error = await figure(page, "RMSEP");
  await goToExport(page);
  const checker = await openFile(t, (await download(page, "Export checker")).text);
  await upload(checker, "Check samples", example("corn-mp6.csv"));
  assert.ok((await checker.locator('[data-action="OK"]').count()) > 60);
  const report = await openFile(t, (await download(page, "Export report")).text);
  const transfer = await report.getByRole("region", { name: "Transfer" }).innerText();
  assert.ok(transfer.includes(`RMSEP ${error}`));
  assert.match(transfer, /overtone transfer corn-m5.csv corn-mp6.csv .*--method auto/);
  await screenshots(report, "report-transfer");

  const meat = await withMeat(t);
  await go(meat, "Wavelengths");
  await meat.getByRole("button", { name: "Add a selector" }).click();
  await meat.getByRole("button", { name: "CARS" }).first().click();
  await goToExport(meat);
  const second = await openFile(t, (await download(meat, "Export report")).text);
  assert.match(
    await second.getByRole("table", { name: "Comparison" }).innerText(),
    /CARS.*Full spectrum/s,
  );
});
