import assert from "node:assert/strict";
import { test } from "node:test";
import {
  download,
  example,
  figure,
  go,
  open,
  screenshots,
  settled,
  table,
  upload,
} from "./support/page.ts";
import { csv, rowsOf } from "./support/tables.ts";

const BAD_FILES = {
  "empty.csv": ["", /empty/],
  "ragged.csv": [
    "sample,y,1000,1002,1004\na,1,0.1,0.2,0.3\nb,2,0.1,0.2,0.3,0.4\n",
    /(row|line) 3/i,
  ],
  "text.csv": ["sample,y,1000,1002,1004\na,1,0.1,0.2,0.3\nb,2,0.1,oops,0.3\n", /3.*oops/s],
  "words.csv": ["name,colour\nash,grey\nelm,green\n", /wavelength/],
};

test("a bad file is refused with its place and cause, and what was loaded stays", async (t) => {
  const page = await open(t);
  await upload(page, "Open your spectra", example("tecator.csv"));
  for (const [name, [text, cause]] of Object.entries(BAD_FILES)) {
    await upload(page, "Open other spectra", { name, text });
    const message = await page.getByRole("alert").first().innerText();
    assert.ok(message.includes(name), message);
    assert.match(message, cause);
    assert.equal(await figure(page, "Spectra"), "193");
  }
  await screenshots(page, "bad-file");
});

test("too few samples for a model is said in words", async (t) => {
  const page = await open(t);
  await upload(page, "Open your spectra", csv("two.csv", rowsOf("tecator.csv").slice(0, 3)));
  await go(page, "Model");
  assert.match(await page.getByRole("alert").innerText(), /Too few .*samples.*there are 2/);
});

test("a clicked sample leaves the model, and comes back", async (t) => {
  const page = await open(t);
  await upload(page, "Open your spectra", example("tecator.csv"));
  const calibrated = async () => {
    await go(page, "Model");
    return (await table(page, "Sets"))[1][1];
  };
  await page.getByRole("figure", { name: "Spectra" }).getByRole("application").click();
  const id = await page.getByRole("status").locator("strong").innerText();
  assert.equal(await page.getByLabel(`Include ${id}`).isChecked(), false);
  await screenshots(page, "excluded");
  assert.equal(await calibrated(), "192");

  await page.getByRole("button", { name: `Bring back ${id}` }).click();
  assert.equal(await calibrated(), "193");
});

test("spectra without reference values get a list for the lab", async (t) => {
  const page = await open(t);
  const rows = rowsOf("corn-m5.csv").map(([id, , ...spectrum]) => [id, ...spectrum]);
  await upload(page, "Open your spectra", csv("bare.csv", rows));
  await page.getByLabel("How many", { exact: true }).fill("64");
  await settled(page);
  await screenshots(page, "lab");
  const chosen = (await download(page, "Save the list as CSV")).text.trim().split("\r\n").slice(1);
  const left = rows.slice(1).flatMap(([id], row) => (chosen.includes(id) ? [] : [row]));
  assert.deepEqual(left, [0, 1, 2, 4, 13, 19, 22, 23, 25, 26, 28, 38, 44, 49, 57, 65]);

  await go(page, "Model");
  await page.getByText("These spectra have no reference values").waitFor();
});

test("a table of 20 000 rows keeps few in the document, and sorts and scrolls to any", async (t) => {
  const page = await open(t);
  const row = (_, i) => [
    `s${i + 1}`,
    (i * 7919) % 20_000,
    ...[1, 2, 3].map((k) => Math.sin(k * i)),
  ];
  const rows = [["sample", "y", 1000, 1002, 1004], ...Array.from({ length: 20_000 }, row)];
  await upload(page, "Open your spectra", csv("long.csv", rows));
  assert.ok((await table(page, "Samples")).length < 100);

  const scroller = page.getByRole("region", { name: "Samples", exact: true });
  await scroller.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await page.getByRole("cell", { name: "s20000", exact: true }).waitFor();
  await scroller.getByRole("button", { name: "y", exact: true }).click();
  await page.getByRole("cell", { name: "19999", exact: true }).waitFor();
});

test("ids and names that look like markup stay text", async (t) => {
  const page = await open(t);
  const rows = rowsOf("tecator.csv").slice(0, 20);
  rows[0][1] = "<i>water</i>";
  rows[1][0] = "<b>one</b>";
  await upload(page, "Open your spectra", csv("<u>file.csv", rows));
  assert.equal((await table(page, "Samples"))[1][0], "<b>one</b>");
  await go(page, "Model");
  assert.equal(await page.locator("h1").innerText(), "Model of <i>water</i>");
});
