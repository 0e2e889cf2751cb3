// The simulator, the help and projector mode, and what all the lessons share.

import assert from "node:assert/strict";
import { test } from "node:test";
import { download, figure, open, openExample, set, settled, site, upload } from "./support/page.ts";

test("homework reads back as data, and its answer sheet names the outliers", async (t) => {
  const page = await open(t, "#/learn/simulator");
  await set(page, "Simulation", { Samples: 12, Wavelengths: 30, Outliers: 3 });
  const primary = await download(page, "Primary instrument");
  const secondary = await download(page, "Secondary instrument");
  const answers = await download(page, "Answer sheet");
  const references = ({ text }) => text.split("\n").map((line) => line.split(",", 5).join());
  assert.deepEqual(references(secondary), references(primary));
  assert.notEqual(secondary.text, primary.text);
  const faults = /contaminated|extreme|mislabelled/g;
  assert.equal(primary.text.match(faults), null);
  assert.equal(new Set(answers.text.match(faults)).size, 3);

  await page.goto(`${site.url}#/data`);
  await upload(page, "Open your spectra", primary);
  assert.deepEqual(
    [await figure(page, "Spectra"), await figure(page, "Wavelengths")],
    ["12", "30"],
  );
});

test("a figure and a method explain themselves, with a formula", async (t) => {
  const page = await open(t);
  await openExample(page, "Oil in corn");
  const explanation = page.locator(".explanation:popover-open");
  const explain = async (topic) => {
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: `Explain ${topic}`, exact: true }).click();
  };
  await explain("RMSEP");
  assert.match(await explanation.innerText(), /played no part in making the model/);
  assert.ok(await explanation.locator("math msqrt mfrac").isVisible());
  await explain("Method");
  assert.match(await explanation.innerText(), /Builds a few components.*∝/s);
  await page.keyboard.press("Escape");
  await set(page, "Calibration", { Method: "mlr" });
  await explain("Method");
  assert.match(await explanation.innerText(), /Plain least squares.*∑/s);
});

test("projector mode enlarges the type and the charts' lines, and outlasts a reload", async (t) => {
  const page = await open(t, "#/learn/overfitting", { viewport: { width: 1920, height: 1080 } });
  const sizes = async () => {
    await page.locator(".chart").first().waitFor();
    await settled(page);
    return page.evaluate(() => {
      // A strip of the chart that only the green curve crosses.
      const canvas = document.querySelector(".chart canvas");
      const x = Math.round(canvas.width * 0.8);
      const { data } = canvas
        .getContext("2d")
        .getImageData(x - 40, canvas.height / 4, 80, canvas.height / 2);
      let ink = 0;
      for (let i = 0; i < data.length; i += 4) ink += data[i + 1] - data[i] > 100 ? data[i + 3] : 0;
      const type = getComputedStyle(document.querySelector(".lesson-text p")).fontSize;
      return { type: Number.parseFloat(type), ink };
    });
  };
  const usual = await sizes();
  await page.getByRole("button", { name: "Projector mode" }).click();
  const projected = await sizes();
  assert.ok(projected.type > 1.4 * usual.type, `${projected.type}`);
  assert.ok(usual.ink > 0 && projected.ink > 1.4 * usual.ink, `${usual.ink} ${projected.ink}`);
  await page.reload();
  assert.equal((await sizes()).type, projected.type);
  assert.equal(page.url(), `${site.url}#/learn/overfitting`);
});
