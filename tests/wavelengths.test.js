import assert from "node:assert/strict";
import { test } from "node:test";
import {
  figure,
  go,
  open,
  openExample,
  screenshots,
  set,
  settled,
  shared,
  table,
  upload,
} from "./support/page.ts";

async function corn(t) {
  const page = await open(t);
  await openExample(page, "Oil in corn");
  await go(page, "Wavelengths");
  return page;
}

async function add(page, noun, title) {
  await page.getByRole("button", { name: `Add a ${noun}` }).click();
  await page.getByRole("button", { name: title }).filter({ visible: true }).first().click();
}

/** The comparison's rows by their names, each as its cells by their headings. */
async function comparison(page) {
  const [head, ...rows] = await table(page, "Comparison");
  const cells = (row) => Object.fromEntries(head.map((title, i) => [title, row[i]]));
  return Object.fromEntries(rows.map((row) => [row[0], cells(row)]));
}

const chart = (page, title) => page.locator("figure.chart").filter({ hasText: title });

async function pointAt(page, title, x, y = 0.3) {
  const stage = chart(page, title).locator(".chart-stage");
  await stage.scrollIntoViewIfNeeded();
  const box = await stage.boundingBox();
  await page.mouse.move(box.x + x * box.width, box.y + y * box.height);
}

test("selectors are compared with full-spectrum PLS, and one is put to use", async (t) => {
  const page = await corn(t);
  await screenshots(page, "wavelengths-blank");
  await page.getByRole("button", { name: "Compare four selectors" }).click();
  await settled(page);
  const rows = await comparison(page);
  assert.equal(Object.keys(rows).length, 5);
  const [full, spa] = [rows["Full spectrum (yours)"], rows.SPA];
  assert.deepEqual([full.Channels, full.RMSEP, spa.Model], ["700", "0.05664", "MLR"]);
  assert.ok(Math.abs(spa["× full"] - spa.RMSEP / full.RMSEP) < 0.01);

  await page.getByRole("button", { name: "MCC", exact: true }).click();
  await chart(page, "RMSEV over MCC’s two factors").waitFor();

  await page.getByRole("button", { name: "SPA", exact: true }).click();
  await page.getByRole("button", { name: "Use for my model" }).click();
  await settled(page);
  assert.equal(await figure(page, "Wavelengths"), spa.Channels);
  assert.equal((await table(page, "Wavelengths kept")).length - 1, Number(spa.Channels));
  await go(page, "Model");
  assert.ok(Math.abs((await figure(page, "RMSEP")) - spa.RMSEP) < 1e-4);
});

test("dragged ranges become the selection, and a wavelength names its band", async (t) => {
  const page = await corn(t);
  await pointAt(page, "Chosen wavelengths", 0.47);
  await page
    .getByText(/C–H first overtone/)
    .first()
    .waitFor();
  for (const [from, to] of [
    [0.4, 0.5],
    [0.8, 0.9],
  ]) {
    await pointAt(page, "Chosen wavelengths", from);
    await page.mouse.down();
    await pointAt(page, "Chosen wavelengths", to);
    await page.mouse.up();
    await settled(page);
  }
  const list = page
    .getByRole("region", { name: "Your selection" })
    .getByLabel("Wavelengths", { exact: true });
  const [a, b, c, d] = (await list.inputValue()).split(/[-/]/).map(Number);
  assert.ok(1500 < a && b < 1850 && 2100 < c && d < 2450);
  assert.equal(Number(await figure(page, "Wavelengths")), (b - a + d - c) / 2 + 2);
  await screenshots(page, "wavelengths-dragged");
});

test("MCC gives the known figures on diesel, and its heat map sets its factors", async (t) => {
  const diesel = shared(t, "data/diesel/bp50.csv");
  if (!diesel) return;
  const page = await open(t, "#/preprocess");
  await upload(page, "Open your spectra", diesel);
  await go(page, "Preprocess");
  await add(page, "step", "Savitzky");
  await set(page, "Steps", { Window: 11, Derivative: 1 });
  await go(page, "Model");
  await set(page, "Test set", { Split: "spxy", "Calibration share": 0.6, "Validation share": 0.2 });
  await go(page, "Wavelengths");
  await set(page, "Your model", { Method: "mlr" });
  await add(page, "selector", "Minimum correlation");
  await settled(page);
  const mcc = (await comparison(page))["MCC (yours)"];
  assert.deepEqual([mcc.Channels, mcc.RMSEV, mcc.RMSEP], ["53", "3.035", "3.582"]);
  t.diagnostic(`MCC with its nested validation took ${mcc["Time (s)"]} s`);
  await screenshots(page, "wavelengths-diesel");

  await pointAt(page, "RMSEV over MCC’s two factors", 0.2, 0.5);
  await page.mouse.down();
  await page.mouse.up();
  const factor = page.getByLabel("Lower factor", { exact: true });
  assert.equal(await factor.inputValue(), "1.15");
});

test("a long comparison shows its progress, and can be cancelled", async (t) => {
  const page = await corn(t);
  await page.getByRole("checkbox", { name: "Informative variables (IRIV)" }).check();
  await page.waitForFunction(() => document.querySelector("progress")?.value > 0);
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByText("Cancelled: Informative variables (IRIV).").waitFor();
  await page.getByRole("checkbox", { name: "Importance in projection (VIP)" }).check();
  await settled(page);
  assert.deepEqual(Object.keys(await comparison(page)), ["Full spectrum (yours)", "VIP"]);
});
