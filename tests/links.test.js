import assert from "node:assert/strict";
import { test } from "node:test";
import {
  example,
  figure,
  go,
  open,
  openExample,
  set,
  settled,
  site,
  upload,
} from "./support/page.ts";

const CORN =
  "#/model?data=corn-m5.csv&property=oil&model=pls:max=15&split=ks:cal=0.8&cv=blocks&v=1";

const figures = (page) => page.locator(".figure").allInnerTexts();

/** The address bar's hash, once it holds that text. */
async function address(page, text) {
  await page.waitForFunction((text) => location.hash.includes(text), text);
  return new URL(page.url()).hash;
}

async function follow(page, hash) {
  await page.goto(site.url + hash);
  await settled(page);
}

async function openLink(t, hash) {
  const page = await open(t, hash);
  await page.locator(".figure").first().waitFor();
  await settled(page);
  return page;
}

async function copyLink(page) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("button", { name: "Copy link" }).click();
  await page.getByText("Link copied").last().waitFor();
  return new URL(await page.evaluate(() => navigator.clipboard.readText())).hash;
}

test("a link written by hand gives the published figure", async (t) => {
  assert.equal(await figure(await openLink(t, CORN), "RMSEP"), "0.05664");
});

test("the address gives the same figures in a fresh profile", async (t) => {
  const page = await open(t);
  await openExample(page, "Fat in meat");
  const before = await figures(page);
  await go(page, "Data");
  await page
    .getByRole("checkbox", { name: /^Include / })
    .first()
    .uncheck();
  await go(page, "Model");
  await set(page, "Calibration", { Components: 7 });
  const hash = await address(page, "components=7");
  assert.match(hash, /step=snv.*exclude=/);
  assert.equal(await copyLink(page), hash);
  assert.notDeepEqual(await figures(page), before);
  assert.deepEqual(await figures(await openLink(t, hash)), await figures(page));
});

test("so does that of the Export view", async (t) => {
  const page = await openLink(t, CORN);
  await page.getByRole("link", { name: "Export", exact: true }).click();
  const fresh = await open(t, await address(page, "export?data="));
  await fresh.getByText(/calibrate corn-m5.csv --property oil --model pls:max=15/).waitFor();
});

test("so does that of a transfer", async (t) => {
  const page = await open(t);
  await openExample(page, "Corn on two instruments");
  const hash = await address(page, "secondary=corn-mp6.csv");
  assert.match(hash, /baseline=ctai&standards=20/);
  assert.deepEqual(await figures(await openLink(t, hash)), await figures(page));
});

test("so does that of a simulation, and that of a lesson", async (t) => {
  const page = await open(t, "#/learn/simulator");
  await set(page, "Simulation", { Samples: 37, Seed: 5 });
  await page.getByRole("link", { name: "Open in the workbench" }).click();
  await page.getByRole("group", { name: "Spectra", exact: true }).waitFor();
  assert.equal(await figure(page, "Spectra"), "37");
  await go(page, "Model");
  const model = await address(page, "model?data=grain:samples=37,seed=5");
  assert.deepEqual(await figures(await openLink(t, model)), await figures(page));

  await follow(page, "#/learn/overfitting");
  await page.getByRole("slider", { name: "Components" }).fill("9");
  const lesson = await address(page, "components=9");
  await settled(page);
  assert.deepEqual(await figures(await openLink(t, lesson)), await figures(page));
});

test("nothing of the user's own file reaches the address", async (t) => {
  const page = await openLink(t, CORN);
  await go(page, "Data");
  await address(page, "data?data=corn");
  await upload(page, "Open other spectra", example("tecator.csv"));
  await page
    .getByRole("checkbox", { name: /^Include / })
    .first()
    .uncheck();
  await page.waitForURL(`${site.url}#/data`);
  await go(page, "Model");
  assert.equal(await copyLink(page), "#/model");
  assert.equal(page.url(), `${site.url}#/model`);
  await page.getByText("never carries your own data").waitFor();
});

test("Back changes the view, and keeps later choices", async (t) => {
  const page = await openLink(t, CORN);
  await address(page, "cv=blocks");
  await go(page, "Data");
  await page
    .getByRole("checkbox", { name: /^Include / })
    .first()
    .uncheck();
  await address(page, "exclude=");
  await page.goBack();
  assert.match(await address(page, "model?"), /^#\/model/);
  await settled(page);
  await address(page, "exclude=");
});

async function ownWork(page) {
  await upload(page, "Open your spectra", example("tecator.csv"));
  await go(page, "Model");
  await set(page, "Calibration", { Components: 3 });
  return figures(page);
}

test("work that a link opens over is still there", async (t) => {
  const page = await open(t);
  const mine = await ownWork(page);
  await follow(page, CORN);
  await page.getByText("Undo goes back to your work on tecator.csv").waitFor();
  await settled(page);
  assert.equal(await figure(page, "RMSEP"), "0.05664");
  await page.getByRole("button", { name: "Undo" }).click();
  await settled(page);
  assert.deepEqual(await figures(page), mine);
});

test("where the device can't keep that work, the user is asked first", async (t) => {
  const page = await open(t);
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Storage is blocked", "SecurityError");
    };
  });
  await page.reload();
  const mine = await ownWork(page);
  const asked = new Promise((resolve) =>
    page.once("dialog", (dialog) => dialog.dismiss().then(() => resolve(dialog.message()))),
  );
  await follow(page, CORN);
  assert.match(await asked, /not saved/);
  await page.waitForURL(`${site.url}#/model`);
  assert.deepEqual(await figures(page), mine);
});

test("a damaged link says what is wrong, and changes nothing", async (t) => {
  const page = await openLink(t, CORN);
  const damaged = [
    [CORN.slice(0, CORN.indexOf("5&split")), /end is missing/],
    [CORN.replace("v=1", "v=2"), /another version/],
    [CORN.replace("max=15", "max=1%205"), /max must be a whole number/],
    [CORN.replace("corn-m5", "../corn"), /no example “..\/corn.csv”/],
    [CORN.replace("oil", "%3Cb%3E%FF"), /no column “<b>�”/],
    [CORN.replace("split", "spilt"), /unknown part, “spilt”/],
    [CORN.replace("&v=1", "&exclude=nobody&v=1"), /no sample “nobody”/],
  ];
  for (const [hash, cause] of damaged) {
    await follow(page, hash);
    await page
      .getByRole("alert")
      .filter({ hasText: "This link is damaged" })
      .filter({ hasText: cause })
      .waitFor();
    assert.equal(await figure(page, "RMSEP"), "0.05664");
  }
  for (const hash of ["#/learn/overfitting?components=99", "#/learn/overfit"]) {
    await follow(page, hash);
    await page
      .getByRole("alert")
      .filter({ hasText: /damaged.*(from 1 to 20|no such lesson)/ })
      .waitFor();
  }
});

test("the examples are offered only once a link has failed to open", async (t) => {
  const page = await open(t);
  const asked = Promise.withResolvers();
  await page.route("**/corn-m5.csv", asked.resolve);
  await page.goto(site.url + CORN);
  const request = await asked.promise;
  await page.locator(".view-body:not(:has([aria-busy]))").waitFor({ state: "attached" });
  const offer = page.getByText("No spectra yet");
  assert.equal(await offer.count(), 0);
  await request.abort();
  await offer.waitFor();
});

test("a link opens in a tab that gets no frames, as one in the background does", async (t) => {
  const page = await open(t);
  await page.evaluate(() => {
    window.requestAnimationFrame = () => 0;
  });
  await page.goto(site.url + CORN);
  await page.getByRole("table", { name: "Figures of merit" }).waitFor();
});
