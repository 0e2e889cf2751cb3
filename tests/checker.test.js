import assert from "node:assert/strict";
import { test } from "node:test";
import {
  goToExport,
  MEAT,
  MEAT_HEADING,
  modelFile,
  openFile,
  records,
  scan,
  spectrumOf,
  storage,
  withMeat,
} from "./support/field.ts";
import {
  download,
  go,
  open,
  openExample,
  PHONE,
  screenshots,
  settled,
  upload,
} from "./support/page.ts";
import { csv, rowsOf } from "./support/tables.ts";

const TODAY = MEAT.slice(150, 162);
const scansOf = (rows) => rows.map((row) => scan(row[0], spectrumOf(row)));
const card = (page, id) => page.getByRole("listitem", { name: id, exact: true });
const values = async (scope) =>
  (await scope.locator("data").evaluateAll((all) => all.map((data) => data.value))).map(Number);

async function exportedLog(checker) {
  await go(checker, "Log");
  return records((await download(checker, "Export log")).text);
}

/** The site's own checker, with a model for each of some properties. */
async function checkerOf(t, ...properties) {
  const page = await withMeat(t);
  await go(page, "Preprocess");
  await page.getByRole("button", { name: "Add a step" }).click();
  await page.getByRole("button", { name: "Standard normal" }).click();
  await go(page, "Model");
  const files = [];
  for (const property of properties) files.push(await modelFile(page, property));
  const checker = await open(t, "checker.html", { viewport: PHONE });
  await upload(checker, "Open models", files);
  return checker;
}

test("an exported checker gives the page's predictions exactly, from a disk, offline", async (t) => {
  const page = await open(t);
  await openExample(page, "Oil in corn");
  await go(page, "Predict");
  const spectra = csv("corn.csv", rowsOf("corn-m5.csv"));
  await upload(page, "Open new spectra", spectra);
  const expected = records((await download(page, "Export CSV")).text);
  await goToExport(page);
  const { text } = await download(page, "Export checker");
  t.diagnostic(`the checker takes ${Buffer.byteLength(text)} bytes`);
  await t.test("it is under 1 MB", { skip: !!process.env.SITE?.includes("draft") }, () => {
    assert.ok(Buffer.byteLength(text) < 1e6);
  });

  const checker = await openFile(t, text);
  const requests = [];
  checker.context().on("request", (request) => requests.push(request.url()));
  await checker.reload();
  await upload(checker, "Check samples", spectra);
  const log = await exportedLog(checker);
  const sound = (rows, verdict) =>
    rows
      .filter((row) => row.verdict === verdict)
      .map(({ sample, value, low, high }) => [sample, value, low, high]);
  assert.equal(log.length, 80);
  assert.ok(sound(expected, "ok").length > 70);
  assert.deepEqual(sound(log, "OK"), sound(expected, "ok"));
  assert.deepEqual(
    requests.filter((url) => !url.startsWith("blob:") && !url.includes("/file.html")),
    [],
  );

  await go(checker, "Models");
  assert.ok((await checker.locator("main").innerText()).includes(log[0].model.slice(1)));
  assert.equal(await checker.locator("input").count(), 0, "nothing can be changed");
});

test("on a phone, one pick gives twelve verdicts on three properties", async (t) => {
  const own = await checkerOf(t, "water", "fat", "protein");
  await go(own, "Models");
  for (const unit of await own.getByLabel("Unit").all()) await unit.fill("%");
  await own.getByRole("region", { name: "fat" }).getByLabel("Pass up to").fill("20,5");
  await own.getByLabel("Name", { exact: true }).fill("Meat intake");
  await screenshots(own, "checker-models");
  const { name, text } = await download(own, "Export checker");
  assert.equal(name, "Meat intake checker.html");

  const checker = await openFile(t, text);
  await screenshots(checker, "checker-ready");
  await checker.setViewportSize(PHONE);
  const [chooser] = await Promise.all([
    checker.waitForEvent("filechooser"),
    checker.locator(".drop-zone").click(),
  ]);
  await chooser.setFiles(
    scansOf(TODAY).map(({ name, text }) => ({ name, mimeType: "", buffer: Buffer.from(text) })),
  );
  await card(checker, TODAY[11][0]).waitFor();
  assert.equal(await checker.locator(".sample header .badge:first-of-type").count(), 12);
  assert.equal(await checker.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
  await screenshots(checker, "checker-cards");

  const fat = (await exportedLog(checker)).filter(
    (row) => row.property === "fat" && row.verdict === "OK",
  );
  for (const row of fat)
    assert.equal(row.specification.startsWith("Pass"), Number(row.value) <= 20.5);
  assert.equal(new Set(fat.map((row) => row.specification.slice(0, 4))).size, 2);
});

test("awkward scans are converted, averaged or refused, each on its own", async (t) => {
  const checker = await checkerOf(t, "fat");
  const [plain, other] = [spectrumOf(MEAT[0]), spectrumOf(MEAT[1])];
  await upload(checker, "Check samples", [
    scan("plain", plain),
    scan(
      "reflectance",
      plain.map((a) => 10 ** -a),
    ),
    scan(
      "wavenumbers",
      plain,
      spectrumOf(MEAT_HEADING).map((nm) => 1e7 / nm),
    ),
    scan("twice", plain),
    scan("twice", plain),
    scan("mixed up", plain),
    scan("mixed up", other),
    scan("spiked", plain.with(50, plain[50] + 0.1)),
    scan("short", plain.slice(0, 60)),
    { name: "notes.txt", text: "Remember to order sample cups." },
  ]);
  await screenshots(checker, "checker-awkward");
  const [expected] = await values(card(checker, "plain"));
  for (const [id, words] of Object.entries({
    reflectance: /OK.*from reflectance to absorbance/s,
    wavenumbers: /OK.*from cm⁻¹ to nm/s,
    twice: /OK.*Mean of 2 scans/s,
  })) {
    assert.match(await card(checker, id).innerText(), words);
    assert.ok(Math.abs((await values(card(checker, id)))[0] - expected) < 1e-6, id);
  }
  for (const [id, words] of Object.entries({
    "mixed up": /disagree/,
    spiked: /unusual/,
    short: /970–1048 nm/,
  })) {
    assert.match(await card(checker, id).innerText(), /Scan again/);
    assert.match(await card(checker, id).innerText(), words);
    assert.deepEqual(await values(card(checker, id)), []);
  }
  assert.match(await checker.getByRole("alert").innerText(), /^notes.txt: /);
});

test("the log outlasts a reload, and lab values lead to a bias correction", async (t) => {
  const checker = await checkerOf(t, "fat");
  const scans = scansOf(MEAT.slice(0, 5));
  await upload(checker, "Check samples", scans);
  const before = await values(checker);
  await checker.reload();
  await go(checker, "Log");
  for (const [row, difference] of [2.5, 3.5, 3, 2, 4].entries()) {
    assert.equal(await checker.getByRole("button", { name: "Correct the bias" }).count(), 0);
    await checker
      .getByLabel(`Lab value of fat for ${MEAT[row][0]}`)
      .fill(`${before[row] + difference}`);
    await checker.keyboard.press("Enter");
  }
  await checker.getByText("reads 3.000 too low").waitFor();
  await screenshots(checker, "checker-log");
  await checker.getByRole("button", { name: "Correct the bias" }).click();
  await checker.getByText("show no bias").waitFor();
  await go(checker, "Check");

  await checker.reload();
  await upload(checker, "Check samples", scans);
  for (const [row, value] of (await values(checker)).entries())
    assert.ok(Math.abs(value - before[row] - 3) < 1e-9);
  const log = await exportedLog(checker);
  assert.deepEqual(
    log.map((row) => [row.lab !== "", Math.round(row.correction)]),
    [...Array(5).fill([true, 0]), ...Array(5).fill([false, 3])],
  );
  assert.ok(Math.abs(Date.parse(log[0].time) - Date.now()) < 600e3);

  await go(checker, "Models");
  await checker.getByRole("button", { name: "Erase everything" }).click();
  await checker.getByRole("button", { name: "Erase", exact: true }).click();
  await checker.getByText("Everything has been erased").waitFor();
  assert.deepEqual(await storage(checker), {});
});

test("a model goes from the page to the device's checker with its unit", async (t) => {
  const page = await withMeat(t);
  await goToExport(page);
  await page.getByLabel("Unit").fill("g/100 g");
  await page.getByRole("button", { name: "Add to this device’s checker" }).click();
  await upload(page, "Check samples", scansOf([MEAT[0]]));
  assert.match(await card(page, MEAT[0][0]).innerText(), /water.*\d g\/100 g/s);
});

test("with storage blocked, checks still work and the log can be exported", async (t) => {
  const checker = await checkerOf(t, "fat");
  await checker.evaluate(() => {
    indexedDB.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await upload(checker, "Check samples", scansOf(TODAY));
  await checker.getByText("blocking Overtone's storage. Export the log").waitFor();
  assert.equal((await exportedLog(checker)).length, 12);
});

test("HTML and formulas stay text in the page, the report, the checker and the log", async (t) => {
  const html = "</script></title><b id=bold>x</b><img src=x onerror=alert(1)>";
  const [property, formula] = [`=1+1${html}`, "@SUM(1+1)"];
  const rows = [
    MEAT_HEADING.with(1, property),
    MEAT[0].with(0, html),
    MEAT[1].with(0, formula),
    ...MEAT.slice(2, 60),
  ];
  const staysText = async (page, ...texts) => {
    await settled(page);
    for (const text of texts)
      assert.ok((await page.locator("body").textContent()).includes(text), text);
    assert.equal(await page.locator("#bold, img[onerror]").count(), 0);
  };
  const page = await withMeat(t, rows);
  await staysText(page, property, formula);
  await goToExport(page);
  await page.getByLabel("Unit").fill(property);

  const report = await openFile(t, (await download(page, "Export report")).text);
  await staysText(report, property, formula);
  assert.equal(await report.title(), `Calibration of ${property}`);
  assert.ok(
    await report.evaluate(() => [...document.images].every((image) => image.naturalWidth > 0)),
  );

  const checker = await openFile(t, (await download(page, "Export checker")).text);
  await upload(checker, "Check samples", csv("today.csv", rows.slice(0, 3)));
  await staysText(checker, property, formula);
  assert.equal(await card(checker, html).count(), 1);
  const log = await exportedLog(checker);
  await staysText(checker, property, formula);
  assert.deepEqual(
    log.map((row) => [row.sample, row.property, row.unit]),
    [html, `'${formula}`].map((id) => [id, `'${property}`, `'${property}`]),
  );
});

test("a slow check doesn't replace the verdicts of a later one", async (t) => {
  const checker = await checkerOf(t, "fat");
  await checker.evaluate(() => {
    const post = Worker.prototype.postMessage;
    let first;
    Worker.prototype.postMessage = function (...order) {
      first ??= this;
      setTimeout(() => post.apply(this, order), this === first ? 1500 : 0);
    };
  });
  const [{ name, text }, later] = scansOf(TODAY);
  const slow = { name, mimeType: "", buffer: Buffer.from(text) };
  await checker.getByLabel("Check samples", { exact: true }).setInputFiles(slow);
  await upload(checker, "Check samples", later);
  await checker.waitForFunction(() => !document.querySelector(".toast[aria-busy]"));
  assert.deepEqual(await checker.locator(".sample h2").allInnerTexts(), [TODAY[1][0]]);
  assert.equal((await exportedLog(checker)).length, 2);
});
