import assert from "node:assert/strict";
import { test } from "node:test";
import {
  download,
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

/** The comparison's cells, by method and then by heading. */
async function compared(page) {
  const [headings, ...rows] = await table(page, "Methods compared");
  const named = (row) => Object.fromEntries(headings.map((heading, i) => [heading, row[i]]));
  return Object.fromEntries(rows.map((row) => [row[0], named(row)]));
}

test("the corn example compares every method, and its model predicts", async (t) => {
  const page = await open(t);
  await openExample(page, "Corn on two instruments");
  await page.getByText("How many standards are enough").first().waitFor();
  await settled(page);
  const errors = Object.values(await compared(page)).map((method) => Number(method.RMSEP));
  assert.ok(errors.every(Number.isFinite));
  assert.deepEqual(
    errors,
    errors.toSorted((a, b) => a - b),
  );
  await page.getByLabel("All statistics").check();
  let methods = await compared(page);
  assert.equal(Object.keys(methods).length, 15);
  assert.deepEqual([methods.CTAI.RMSEC, methods.CTAI.RMSEP], ["0.08141", "0.08233"]);
  assert.equal(methods["Slope and bias correction"].RMSEP, "0.09803");
  assert.equal(methods["No transfer"]["h %"], "−890.3");
  assert.equal(await figure(page, "RMSEP"), methods.Automatic.RMSEP);

  await set(page, "Comparison", { Baseline: "none", Against: "primary" });
  methods = await compared(page);
  assert.notEqual(methods.CTAI.RMSEP, "0.08233");
  assert.equal(methods.CTAI["Values p"], "< 0.001");

  await page.getByRole("radio", { name: "CTAI" }).press("Space");
  assert.equal(await figure(page, "RMSEP"), "0.08233");
  // The rows' contents move under their radio buttons.
  for (const heading of ["Method", "Method", "Bias"]) {
    await page.getByRole("table").getByRole("button", { name: heading, exact: true }).click();
    assert.deepEqual(await page.locator("td label:has(:checked)").allInnerTexts(), ["CTAI"]);
  }
  assert.match((await download(page, "Save model")).text, /"transfer":\s*"ctai"/);
  await page.getByRole("button", { name: "Predict with it" }).click();
  await upload(page, "Open new spectra", example("corn-mp6.csv"));
  assert.ok(Number(await figure(page, "OK")) >= 76);
});

test("a first comparison leaves the page a core, and its rows where they are", async (t) => {
  const page = await open(t);
  await page.evaluate(() => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
    Object.assign(window, { starts: [], lists: [] });
    const opened = performance.now();
    window.Worker = class extends Worker {
      constructor(script) {
        super(script);
        window.starts.push(performance.now() - opened);
      }
    };
    new MutationObserver(() => {
      const rows = document.querySelectorAll(".filling td label");
      window.lists.push([...rows].map((row) => row.textContent));
    }).observe(document.body, { childList: true, subtree: true });
    // Enough work, with the sweep, that a quick machine too needs a second worker after the pause.
    const data = "grain:samples=400,channels=1200";
    location.hash = `/transfer?data=${data}&secondary=secondary/${data}&property=protein&typical=true&v=1`;
  });
  await page.waitForFunction(() => window.starts.length === 2);
  await page.locator(".transfer:not(.filling) td label").first().waitFor();
  const { starts, lists } = await page.evaluate(() => ({ starts, lists }));
  assert.ok(starts[1] >= 1500, `the second worker started after ${starts[1]} ms`);

  const method = page.getByLabel("Method", { exact: true });
  const asListed = await method.locator("option").allTextContents();
  assert.ok(lists.some((list) => list.length > 5));
  for (const list of lists) {
    assert.deepEqual(
      list,
      asListed.filter((name) => list.includes(name)),
    );
  }
});

test("unlabelled spectra need the user's word, and five values check the model", async (t) => {
  const page = await open(t);
  await openExample(page, "Oil in corn");
  await go(page, "Transfer");
  const [heading, ...rows] = rowsOf("corn-mp6.csv");
  const first = heading.findIndex((name) => /^\d/.test(name));
  const oil = Object.fromEntries(rows.map((row) => [`new-${row[0]}`, row[heading.indexOf("oil")]]));
  const bare = rows.slice(0, 40).map((row) => [`new-${row[0]}`, ...row.slice(first)]);
  await upload(
    page,
    "Open the secondary's spectra",
    csv("new.csv", [["sample", ...heading.slice(first)], ...bare]),
  );

  await page.getByText("unlabelled spectra only").waitFor();
  await page.getByText("Needs 5 standards, and has 0").waitFor();
  assert.deepEqual(Object.keys(await compared(page)), ["No transfer", "Scatter correction"]);
  assert.ok(await page.getByRole("button", { name: "Save model" }).isDisabled());
  await screenshots(page, "transfer-asking");

  await page.getByRole("button", { name: "They are typical" }).click();
  await settled(page);
  await page.getByText("and is unchecked").waitFor();
  await page.getByRole("button", { name: "Predict with it" }).click();
  await upload(page, "Open new spectra", example("corn-mp6.csv"));
  await page.getByText("and is unchecked").first().waitFor();

  await go(page, "Transfer");
  const entries = await page.locator(".reference-values label").all();
  assert.equal(entries.length, 5);
  for (const entry of entries) {
    await entry.locator("input").fill(oil[await entry.innerText()].replace(".", ","));
    await entry.locator("input").blur();
  }
  await settled(page);
  await page.getByText("5 with a reference value").waitFor();
  assert.ok(Number(await figure(page, "RMSECV")) < 0.15);
  assert.equal(await page.getByText("and is unchecked").count(), 0);
});

test("files that the user calls unpaired have no standards", async (t) => {
  const page = await open(t);
  await openExample(page, "Corn on two instruments");
  await page.getByRole("checkbox", { name: "Matching ids" }).check();
  await page.getByText("none measured on both instruments").waitFor();
  await settled(page);
  const methods = await compared(page);
  assert.ok(methods.CTAI.RMSECV && !methods["Direct standardisation"]);
});

test("on large data, the sweep over standards waits to be asked for", async (t) => {
  const data = encodeURIComponent("grain:samples=400,channels=2000");
  const pair = `data=${data}&secondary=secondary/${data}`;
  const page = await open(t, `#/transfer?${pair}&property=protein&v=1`);
  page.setDefaultTimeout(120_000);
  const offer = page.getByRole("button", { name: "Try fewer standards" });
  await offer.waitFor();
  await settled(page);
  const chart = page.getByRole("figure", { name: "How many standards are enough" });
  assert.equal(await chart.count(), 0);
  await offer.click();
  await chart.waitFor();
  assert.equal(await offer.count(), 0);
});
