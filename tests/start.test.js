import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { figure, go, open, openExample, PHONE, settled } from "./support/page.ts";
import { SITE, serveSite } from "./support/site.ts";

test("one click on an example gives a tested model and its charts", async (t) => {
  const page = await open(t);
  await openExample(page, "Oil in corn");
  assert.equal(await figure(page, "RMSEP"), "0.05664");
  assert.equal(await page.getByRole("figure").count(), 8);

  await page.getByRole("link", { name: "Overtone" }).click();
  await openExample(page, "Fat in meat");
  assert.equal(await figure(page, "RMSEP"), "1.990");
});

const isDraft = SITE.includes("draft");

test("the first screen takes under 1 MB with gzip", { skip: isDraft }, async (t) => {
  const fetched = [];
  const served = await serveSite(SITE, ({ url }) => fetched.push(url.replace("/overtone/", "")));
  t.after(served.close);
  const page = await open(t, served.url);
  await page.waitForLoadState("networkidle");
  const size = (name) => gzipSync(readFileSync(join(SITE, name || "index.html"))).length;
  const total = fetched.map(size).reduce((sum, bytes) => sum + bytes);
  t.diagnostic(`${total} bytes in ${fetched.length} files`);
  assert.ok(fetched.includes("overtone-app_bg.wasm") && total < 1e6, `${total}: ${fetched}`);
});

test("the examples' terms come with the page", async (t) => {
  const page = await open(t);
  const links = await page.getByRole("link", { name: "Terms" }).all();
  assert.ok(links.length >= 2);
  for (const link of links) {
    const response = await page.request.get(await link.evaluate((anchor) => anchor.href));
    assert.match(await response.text(), /permission/i);
  }
});

test("without data, every view says what to do next", async (t) => {
  const page = await open(t, "#/model");
  await page.getByText("No spectra yet").waitFor();
  await openExample(page, "Oil in corn");
  assert.equal(await figure(page, "Components"), "15");
});

test("open settings make no view wider than a phone", async (t) => {
  const page = await open(t, "", { viewport: PHONE });
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.equal(await overflow(), 0);
  await openExample(page, "Oil in corn");
  for (const view of ["Data", "Preprocess", "Model", "Predict"]) {
    await go(page, view);
    await page.getByRole("button", { name: "Settings" }).click();
    await settled(page);
    assert.equal(await overflow(), 0, view);
  }
});
