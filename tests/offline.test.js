import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { goToExport, MEAT, MEAT_HEADING, scan, scratch, spectrumOf } from "./support/field.ts";
import { download, figure, go, open, openExample, settled, upload } from "./support/page.ts";
import { SITE, serveSite } from "./support/site.ts";
import { csv } from "./support/tables.ts";

/** A visit to a copy of the site that the test may change, or take off the network. */
async function visit(t, path = "") {
  const folder = scratch(t);
  cpSync(SITE, folder, { recursive: true });
  const heard = [];
  const site = await serveSite(folder, (request) => heard.push(`${request.method} ${request.url}`));
  t.after(site.close);
  const page = await open(t, site.url + path, { serviceWorkers: "allow" });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return { page, site, folder, heard };
}

async function work(page) {
  await upload(page, "Open your spectra", csv("secret.csv", [MEAT_HEADING, ...MEAT]));
  await go(page, "Model");
}

/** Publishes a version with other text in one file. Unless it is whole, that file is still the old one. */
function publish(folder, text, { isWhole }) {
  const worker = join(folder, "service-worker.js");
  const hash = `sha256-${createHash("sha256").update(text).digest("base64")}`;
  const listed = readFileSync(worker, "utf8").replace(/("\.\/icon\.svg": ")[^"]*/, `$1${hash}`);
  writeFileSync(worker, listed.replace('VERSION = "', `VERSION = "${isWhole}`));
  if (isWhole) writeFileSync(join(folder, "icon.svg"), text);
}

const icon = (page) => page.evaluate(async () => (await fetch("icon.svg")).text());

/** Looks for an update, and gives the state that it ends in. */
const lookForUpdate = (page) =>
  page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((changed) => installing.addEventListener("statechange", changed));
    return installing.state;
  });

test("after one visit, everything works with the server gone", async (t) => {
  const { page, site } = await visit(t);
  const session = await page.context().newCDPSession(page);
  assert.deepEqual((await session.send("Page.getAppManifest")).errors, []);
  site.close();
  await page.context().setOffline(true);

  await page.reload();
  await openExample(page, "Fat in meat");
  const expected = await figure(page, "RMSEP");
  await page.reload();
  assert.equal(await figure(page, "RMSEP"), expected);
  await goToExport(page);
  assert.match((await download(page, "Export checker")).text, /id="models"/);
  await page.getByRole("button", { name: "Add to this device’s checker" }).click();
  await upload(page, "Check samples", scan("today", spectrumOf(MEAT[0])));
  assert.match(await page.locator(".sample").innerText(), /OK/);
});

test("a visit to the checker alone is enough to use it offline", async (t) => {
  const { page, site } = await visit(t, "checker.html");
  site.close();
  await page.reload();
  await page.getByText("No model yet").waitFor();
});

test("an update arrives whole or not at all, and keeps the open work", async (t) => {
  const { page, site, folder } = await visit(t);
  await work(page);
  const [old, expected] = [await icon(page), await figure(page, "RMSECV")];
  const changed = old.replace("#2f4fd0", "#d04f2f");

  publish(folder, changed, { isWhole: false });
  assert.equal(await lookForUpdate(page), "redundant");
  publish(folder, changed, { isWhole: true });
  assert.equal(await lookForUpdate(page), "installed");
  assert.equal(await icon(page), old);

  const other = await page.context().newPage();
  await other.goto(site.url);
  await page.getByRole("button", { name: "Update" }).click();
  await page.getByText("other tabs first").waitFor();
  assert.equal(await icon(other), old);
  await other.close();

  await Promise.all([
    page.waitForEvent("load"),
    page.getByRole("button", { name: "Update" }).click(),
  ]);
  assert.equal(await figure(page, "RMSECV"), expected);
  assert.equal(await icon(page), changed);
  assert.equal(await page.evaluate(async () => (await caches.keys()).length), 1);
});

test("through a whole visit, every request is a bare GET of one of the site's files", async (t) => {
  const { page, site, folder, heard } = await visit(t);
  const made = [];
  page.context().on("request", (request) => made.push(request));
  await page.reload();
  await work(page);
  await goToExport(page);
  for (const button of ["Save project", "Export report", "Export checker", "Export coefficients"]) {
    await download(page, button);
  }
  await page.getByRole("button", { name: "Add to this device’s checker" }).click();
  await upload(page, "Check samples", scan("secret", spectrumOf(MEAT[0])));
  await go(page, "Log");
  await download(page, "Export log");
  await settled(page);

  const files = ["", ...readdirSync(folder, { recursive: true })];
  const sent = made.filter((request) => !/^(blob|data):/.test(request.url()));
  assert.ok(sent.length > 5 && heard.length > 5);
  for (const request of sent) {
    assert.ok(
      files.some((file) => request.url().split("#")[0] === site.url + file),
      request.url(),
    );
    assert.deepEqual([request.method(), request.postData()], ["GET", null]);
    assert.doesNotMatch(JSON.stringify(request.headers()), /secret|meat/);
  }
  assert.deepEqual(
    heard.filter((line) => !files.some((file) => line === `GET /overtone/${file}`)),
    [],
  );
});
