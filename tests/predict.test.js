import assert from "node:assert/strict";
import { test } from "node:test";
import {
  example,
  figure,
  go,
  open,
  openExample,
  screenshots,
  set,
  settled,
  table,
  upload,
} from "./support/page.ts";
import { csv, rowsOf } from "./support/tables.ts";

const [HEADING, ...CORN] = rowsOf("corn-m5.csv");
const unlabelled = ([id, , ...spectrum]) => [id, ...spectrum];

async function withCornModel(t) {
  const page = await open(t);
  await openExample(page, "Oil in corn");
  await go(page, "Predict");
  return page;
}

test("channels are matched by wavelength, whatever else is in the batch", async (t) => {
  const page = await withCornModel(t);
  await screenshots(page, "ready");
  const plain = [HEADING, ...CORN.slice(0, 12)].map(unlabelled);
  await upload(page, "Open new spectra", csv("plain.csv", plain));
  const expected = await table(page, "Predictions");
  assert.equal(expected.length, 13);
  await screenshots(page, "unlabelled");

  const reversed = plain.map(([id, ...spectrum]) => [id, ...spectrum.reverse()]);
  const coarse = plain.map((row) => row.filter((_, i) => i === 0 || i % 3 === 1));
  await upload(page, "Open new spectra", [
    csv("coarse.csv", [coarse[0], ["other", ...coarse[1].slice(1)]]),
    csv("reversed.csv", reversed),
  ]);
  const mixed = await table(page, "Predictions");
  const values = (rows) => rows.slice(-12).map((row) => row.slice(0, 5));
  assert.equal(mixed.length, 14);
  assert.deepEqual(values(mixed), values(expected));
});

test("a missing range is refused by name", async (t) => {
  const page = await withCornModel(t);
  const short = [HEADING, CORN[0]].map((row) => row.slice(0, 602));
  await upload(page, "Open new spectra", csv("short.csv", short));
  assert.match(await page.getByRole("alert").innerText(), /lack 2300–2498 nm/);
  assert.equal(await page.getByRole("table").count(), 0);
});

test("another instrument's spectra are flagged, with the reason", async (t) => {
  const page = await withCornModel(t);
  await upload(page, "Open new spectra", example("corn-mp6.csv"));
  assert.equal(await figure(page, "Outlier"), "80");
  assert.match((await table(page, "Predictions"))[1].at(-1), /no calibration sample/);
  await screenshots(page, "flagged");
});

test("the model's own samples stay out of its score", async (t) => {
  const page = await withCornModel(t);
  await upload(page, "Open new spectra", example("corn-m5.csv"));
  await page.getByText("made from 64 of these spectra").waitFor();
  assert.equal(await figure(page, "RMSEP"), "0.05664");
});

test("new samples with reference values can join the calibration", async (t) => {
  const page = await open(t);
  await upload(page, "Open your spectra", csv("old.csv", [HEADING, ...CORN.slice(0, 50)]));
  await go(page, "Model");
  await set(page, "Test set", { Split: "first" });
  const [, , tested] = await table(page, "Sets");
  await go(page, "Predict");
  await upload(page, "Open new spectra", csv("new.csv", [HEADING, ...CORN.slice(50, 70)]));
  await page.getByRole("button", { name: "Add them and refit" }).click();
  await page.getByText("Added 20 spectra").waitFor();
  await settled(page);
  const [, calibration, test] = await table(page, "Sets");
  assert.deepEqual([calibration.slice(0, 2), test], [["Calibration", "60"], tested]);
  await screenshots(page, "added");
  await page.getByRole("button", { name: "Remove 20 added samples" }).click();
  await settled(page);
  assert.equal((await table(page, "Sets"))[1][1], "56");

  // These count from 1 again, with other reference values.
  await go(page, "Predict");
  const renumbered = CORN.slice(70).map(([, ...cells], row) => [row + 1, ...cells]);
  await upload(page, "Open new spectra", csv("last.csv", [HEADING, ...renumbered]));
  await page.getByRole("button", { name: "Add them under new ids and refit" }).click();
  await page.getByText("Added 10 spectra").waitFor();
  await go(page, "Data");
  assert.match(await page.getByRole("group", { name: "Spectra" }).innerText(), /80.*own id/s);
});

test("a file that is no model is refused, and the model stays", async (t) => {
  const page = await withCornModel(t);
  await upload(page, "Open a model file", example("tecator.csv"));
  assert.match(await page.getByRole("alert").innerText(), /tecator.csv: This is not a model file/);
  await page.getByText("The model is ready").waitFor();
});
