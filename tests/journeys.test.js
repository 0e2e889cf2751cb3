// The three people whom Overtone serves, each from the first screen, on public data. A step is one
// click, one slide or one choice of files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { downloadPath, goToExport, openFile } from "./support/field.ts";
import {
  download,
  figure,
  go,
  open,
  PHONE,
  press,
  screenshots,
  settled,
  shared,
  table,
  upload,
} from "./support/page.ts";
import { csv } from "./support/tables.ts";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

async function follow(page, link) {
  await page.getByRole("link", { name: link }).click();
  await settled(page);
}

async function errors(page) {
  await settled(page);
  return { fit: Number(await figure(page, "RMSEC")), cv: Number(await figure(page, "RMSECV")) };
}

test("a lecturer shows over-fitting, and a link gives students the same", async (t) => {
  const page = await open(t, "", CLIPBOARD);
  await follow(page, "Take the lessons");
  await follow(page, "Over-fitting");
  await press(page, "Projector mode");
  const slider = page.getByRole("slider", { name: "Components" });
  await slider.fill("4");
  const right = await errors(page);
  await slider.fill("20");
  const over = await errors(page);
  assert.ok(over.fit < right.fit / 5 && over.cv > 1.5 * right.cv);
  await press(page, "Copy link");

  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.deepEqual(await errors(await open(t, link, { viewport: PHONE })), over);
});

test("a lecturer over-fits their own soil, and a file gives students the same", async (t) => {
  const soil = shared(t, "data/soil-rinnan.csv");
  if (!soil) return;
  const page = await open(t, "", CLIPBOARD);
  await upload(page, "Open your spectra", soil);
  await follow(page, "See the model");
  const right = await errors(page);
  const slider = page.locator('input[type="range"][name="Components"]');
  assert.equal(await slider.inputValue(), await figure(page, "Components"));
  await slider.fill("50");
  const over = await errors(page);
  assert.ok(over.fit < right.fit / 5 && over.cv > right.cv);
  await press(page, "Copy link");
  await screenshots(page, "lecture");
  const project = await downloadPath(t, page, "Save project");

  const student = await open(t);
  await upload(student, "Open your spectra", project);
  assert.deepEqual(await errors(student), over);
  await press(student, "Clear Components");
  assert.deepEqual(await errors(student), right);
});

test("a technician gets twelve answers on a phone, from a checker or a model", async (t) => {
  const diesel = shared(t, "data/diesel/bp50-raw.csv");
  if (!diesel) return;
  const lines = readFileSync(diesel, "utf8").trim().split(/\r?\n/);
  const rows = lines.map((line) => line.split(","));
  const [axis, today] = [rows[0].slice(2), rows.splice(-12)];
  // The fourth was scanned with the wrong cell.
  const scans = today.map(([, , ...values], tank) =>
    csv(
      `tank-${tank + 1}.csv`,
      values.map((value, channel) => [axis[channel], value * (tank === 3 ? 1.5 : 1)]),
    ),
  );
  const office = await open(t);
  await upload(office, "Open your spectra", csv("diesel.csv", rows));
  await goToExport(office);
  const checker = await download(office, "Export checker");
  const model = await download(office, "Save model");

  const offline = await openFile(t, checker.text);
  await upload(offline, "Check samples", scans);
  await offline.getByText("12 samples").waitFor();
  const cards = await offline.locator(".sample").allInnerTexts();
  const sound = [...today.keys()].filter((tank) => tank !== 3);
  assert.match(cards[3], /Scan again/);
  const intervals = sound.map((tank) => cards[tank].match(/OK.*?([\d.]+) to ([\d.]+)/s).slice(1));
  const holds = ([low, high], i) => +low <= +today[sound[i]][1] && +today[sound[i]][1] <= +high;
  assert.ok(intervals.filter(holds).length >= 10);

  const phone = await open(t, "", { viewport: PHONE });
  await upload(phone, "Open your spectra", model);
  await phone.getByText("The model is ready").waitFor();
  await upload(phone, "Open new spectra", scans);
  assert.deepEqual([await figure(phone, "OK"), await figure(phone, "Outlier")], ["11", "1"]);
  await screenshots(phone, "technician");
});

test("a chemometrician compares transfers, and leaves with a model and a report", async (t) => {
  const primary = shared(t, "data/sugarcane/micronir1700rep1.csv");
  if (!primary) return;
  const secondary = shared(t, "data/sugarcane/nirscan_nano.csv");
  const page = await open(t);
  await upload(page, "Open your spectra", primary);
  await page.getByText("60 spectra").first().waitFor();
  await go(page, "Transfer");
  await upload(page, "Open the secondary's spectra", secondary);
  const error = await figure(page, "RMSECV");
  assert.ok(error < (await figure(page, "Without transfer")) / 5);
  assert.ok(error < 1.2 * (await figure(page, "Recalibrated")));
  const methods = (await table(page, "Methods compared")).map(([name]) => name);
  assert.ok(methods.indexOf("Recalibration") < methods.indexOf("No transfer"));
  assert.ok(await page.getByRole("radio", { name: "Automatic" }).isChecked());
  await screenshots(page, "sugarcane");
  const model = await download(page, "Save model");
  assert.equal(model.name, "ts.secondary.model.json");
  await goToExport(page);

  const report = await openFile(t, (await download(page, "Export report")).text);
  await report.getByRole("region", { name: "Summary" }).getByText(error).waitFor();
  assert.match(
    await report.locator("pre").last().innerText(),
    /^overtone transfer micronir1700rep1.csv nirscan_nano.csv --property ts .* --method auto/,
  );
  const colleague = await open(t);
  await upload(colleague, "Open your spectra", model);
  await upload(colleague, "Open new spectra", secondary);
  assert.ok((await figure(colleague, "OK")) >= 54);
  const lines = (await download(colleague, "Export CSV")).text.trim().split("\n");
  const rows = lines.slice(1).map((line) => line.split(","));
  const misses = rows.map((row) => Math.abs(row[1] - row.at(-1)));
  assert.ok(misses.filter((miss) => miss < 2 * error).length >= 50);
});
