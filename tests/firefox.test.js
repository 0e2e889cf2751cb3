// The main job in Firefox. Playwright drives only its own builds, so this uses Puppeteer.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { MEAT, MEAT_HEADING, scratch } from "./support/field.ts";
import * as chromium from "./support/page.ts";
import { csv, mixtures } from "./support/tables.ts";

const { FIREFOX, CI } = process.env;
const skip = !FIREFOX && CI !== "true" && "needs Firefox on PATH, or its path in FIREFOX";

const KNOWN = csv("meat.csv", [MEAT_HEADING, ...MEAT.slice(0, 150)]);
const NEW = csv("new.csv", [MEAT_HEADING, ...MEAT.slice(150)]);

async function inChromium(t) {
  const page = await chromium.open(t);
  await chromium.upload(page, "Open your spectra", KNOWN);
  await chromium.go(page, "Model");
  const calibrated = await chromium.figure(page, "RMSECV");
  await chromium.go(page, "Predict");
  await chromium.upload(page, "Open new spectra", NEW);
  return [calibrated, await chromium.figure(page, "RMSEP")];
}

/** Opens an address in a fresh profile, which downloads into `folder`. */
async function firefox(t, folder, url) {
  assert.ok(FIREFOX, "Firefox is missing");
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: FIREFOX,
    defaultViewport: chromium.DESKTOP,
    extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": folder },
  });
  const [page, errors] = [await browser.newPage(), []];
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(async () => {
    await browser.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  const text = async (selector) =>
    (await page.waitForSelector(selector)).evaluate((element) => element.textContent);
  return {
    page,
    text,
    click: (selector) => page.locator(selector).click(),
    figure: (label) => text(`.answer:not(.stale) [aria-label="${label}"] .figure-value`),
    async upload(label, { name, text }) {
      if (text) writeFileSync(join(folder, name), text);
      const input = await page.waitForSelector(`input[aria-label="${label}"]`);
      await input.uploadFile(join(folder, name));
    },
    async download(button, name) {
      await page.locator(`button:enabled::-p-text(${button})`).click();
      const path = join(folder, name);
      await t.waitFor(() => assert.ok(existsSync(path) && readFileSync(path).length), {
        timeout: 20_000,
      });
      return path;
    },
  };
}

test("Firefox calibrates, saves the model and predicts as Chromium does", { skip }, async (t) => {
  const [calibrated, predicted] = await inChromium(t);
  const folder = scratch(t);
  const { page, text, click, figure, upload, download } = await firefox(
    t,
    folder,
    chromium.site.url,
  );
  await upload("Open your spectra", KNOWN);
  await page.waitForSelector(".chart");
  await click('nav a[href^="#/model"]');
  assert.equal(await figure("RMSECV"), calibrated);
  await page.waitForFunction(() => {
    const canvas = document.querySelector(".chart canvas");
    return canvas?.getContext("2d").getImageData(0, 0, 300, 200).data.some(Boolean);
  });
  const name = `${MEAT_HEADING[1]}.model.json`;
  await download("Save model", name);
  await click('a[aria-label="Export"]');
  const checker = await download("Export checker", `${MEAT_HEADING[1]} checker.html`);

  // While it is saving, the page asks before it lets anyone leave.
  const saved = () => page.waitForSelector('.safety[aria-busy="false"]');
  await saved();
  await page.reload();
  assert.equal(await text(".bar-data strong"), KNOWN.name);
  await click('nav a[href^="#/predict"]');
  await upload("Open a model file", { name });
  await page.waitForSelector(`.chip::-p-text("${name}")`);
  await upload("Open new spectra", NEW);
  assert.equal(await figure("RMSEP"), predicted);

  await saved();
  await page.goto(pathToFileURL(checker).href);
  await upload("Check samples", NEW);
  await page.waitForSelector(`::-p-text(${MEAT.length - 150} samples)`);
});

test("Firefox reads a large table in strips", { skip }, async (t) => {
  const { page, click, figure, upload } = await firefox(t, scratch(t), chromium.site.url);
  await upload("Open your spectra", csv("large.csv", mixtures()));
  await page.waitForSelector(".chart");
  await click('nav a[href^="#/model"]');
  const error = Number(await figure("RMSECV"));
  assert.ok(error > 0 && error < 0.01, `${error}`);
});
