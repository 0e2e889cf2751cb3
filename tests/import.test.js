import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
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
import { csv, rowsOf } from "./support/tables.ts";

const preview = (page) => page.getByRole("dialog", { name: "How the files are read" });

async function click(scope, name) {
  await scope.getByRole("button", { name, exact: true }).click();
  await settled(scope.page?.() ?? scope);
}

async function accept(page) {
  await click(preview(page), "Use these spectra");
  await preview(page).waitFor({ state: "detached" });
  await settled(page);
}

/** One file for each of the first meat spectra, as an instrument would write them. */
function scans(count, name) {
  const [header, ...rows] = rowsOf("tecator.csv");
  return Array.from({ length: count }, (_, i) => {
    const lines = header.map((at, column) => `${at}\t${rows[i % rows.length][column]}`);
    return { name: name(i), text: lines.slice(4).join("\n") };
  });
}

/** Writes files into a folder named `day`. */
function folderOf(t, files) {
  const root = mkdtempSync(join(tmpdir(), "overtone-"));
  t.after(() => rmSync(root, { recursive: true }));
  for (const { name, text } of files) {
    mkdirSync(dirname(join(root, "day", name)), { recursive: true });
    writeFileSync(join(root, "day", name), text);
  }
  return join(root, "day");
}

test("an example needs none of the readers, and an ordinary file needs no extra click", async (t) => {
  const page = await open(t);
  const fetched = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  const hasReader = () => fetched.some((url) => url.includes("overtone-reader"));
  await openExample(page, await page.locator(".example button").first().innerText());
  assert.equal(hasReader(), false);

  await go(page, "Data");
  const rows = rowsOf("tecator.csv").slice(0, 21);
  const turned = rows[0].map((_, column) => rows.map((row) => row[column]));
  await upload(page, "Open other spectra", csv("turned.csv", turned));
  assert.equal(hasReader(), true);
  assert.equal(await preview(page).count(), 0);
  assert.equal(await figure(page, "Spectra"), "20");
  assert.equal(await figure(page, "Properties"), "3");
  await page.getByText("Each column is a spectrum.").waitFor();
});

test("a doubt is asked in the preview, which can also correct what was detected", async (t) => {
  const page = await open(t);
  await screenshots(page, "import-home");
  const text = ",1100,1102,1104\n1200,1,2,4\n1202,3,4,7\n";
  await upload(page, "Open your spectra", { name: "square.csv", text });
  assert.ok(await preview(page).getByRole("button", { name: "Use these spectra" }).isDisabled());
  await screenshots(page, "import-question");
  await click(preview(page), "Each column is a spectrum");
  await preview(page).getByRole("figure", { name: "Preview" }).waitFor();
  await accept(page);
  assert.equal(await figure(page, "Spectra"), "3");

  await click(page, "Review how it was read");
  await set(page, "Spectra", { Layout: "rows", Unit: "cm-1" });
  await click(preview(page), "Cancel");
  assert.equal(await figure(page, "Spectra"), "3");

  await click(page, "Review how it was read");
  await set(page, "Spectra", { Layout: "rows", Unit: "cm-1" });
  await accept(page);
  await page.getByText("2 spectra · 1100–1104 cm⁻¹").first().waitFor();
});

test("reference values join by id, with a report, and replicates can be averaged", async (t) => {
  const page = await open(t);
  const files = scans(24, (i) => `meat${1 + (i >> 1)}_${1 + (i % 2)}.txt`);
  await upload(page, "Open your spectra", [...files, { name: "cut.txt", text: "" }]);
  await page.getByText(/1 file left out.*cut\.txt: The file is empty/s).waitFor();
  assert.equal(await figure(page, "Spectra"), "24");

  const lab = Array.from({ length: 12 }, (_, i) => `Meat ${i + 2};${i},5;farm ${i % 3}`);
  const text = ["Sample;fat;origin", ...lab].join("\n");
  await upload(page, "Add reference values", { name: "lab.csv", text });
  await screenshots(page, "import-joined");
  await click(page, "Review");
  assert.deepEqual((await table(page, "Matches")).slice(1, 5), [
    ["meat1_1", "No reference values"],
    ["meat1_2", "No reference values"],
    ["Meat 13", "No spectrum"],
    ["Meat 2", "Matched"],
  ]);
  await screenshots(page, "import-preview");
  await preview(page).getByLabel("Average replicates").check();
  await settled(page);
  await accept(page);
  assert.equal(await figure(page, "Spectra"), "13");
});

test("after a reload, the files are opened again to get their reference values", async (t) => {
  const page = await open(t);
  const files = scans(12, (i) => `meat${i}.txt`);
  await upload(page, "Open your spectra", files);
  assert.equal(await figure(page, "Properties"), "0");
  await settled(page);
  await page.reload();
  await go(page, "Model");
  await upload(page, "Open the same files again", files);
  await accept(page);
  const lab = files.map((_, i) => [`meat${i}`, i]);
  await upload(page, "Add reference values", csv("lab.csv", [["sample", "fat"], ...lab]));
  assert.ok((await figure(page, "RMSECV")) > 0);
});

test("a file that misses the drop zone is opened all the same", async (t) => {
  const page = await open(t);
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "meat.csv"));
      return transfer;
    },
    csv("", rowsOf("tecator.csv").slice(0, 9)).text,
  );
  await page.locator("h1").dispatchEvent("drop", { dataTransfer });
  assert.equal(await figure(page, "Spectra"), "8");
});

test("a folder of 500 files can be chosen, and one with folders in it dropped", async (t) => {
  const page = await open(t);
  const files = scans(500, (i) => `${i % 2 ? "late/" : ""}scan${i}.txt`);
  const folder = folderOf(t, [...files, { name: ".DS_Store", text: "\0" }]);
  await page.getByLabel("choose a folder").setInputFiles(folder);
  assert.equal(await figure(page, "Spectra"), "500");
  assert.equal(await page.getByText("left out").count(), 0);

  const box = await page.locator(".drop-zone", { hasText: "Open other spectra" }).boundingBox();
  const data = { items: [], files: [join(folder, "late")], dragOperationsMask: 1 };
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: box.x + 9, y: box.y + 9, data });
  }
  await page.getByText("250 files").first().waitFor();
});

test("cells pasted from a spreadsheet open as a table", async (t) => {
  const page = await open(t, "", { permissions: ["clipboard-read", "clipboard-write"] });
  const lines = rowsOf("tecator.csv").map((row) => row.join("\t").replaceAll(".", ","));
  await page.evaluate(
    (text) => navigator.clipboard.writeText(text),
    lines.slice(0, 9).join("\r\n"),
  );
  await page.keyboard.press("ControlOrMeta+v");
  assert.equal(await figure(page, "Spectra"), "8");
});

test("predictions go on around a bad file, and ask about a missing value", async (t) => {
  const page = await open(t);
  await upload(page, "Open your spectra", csv("meat.csv", rowsOf("tecator.csv").slice(0, 41)));
  await go(page, "Predict");
  const rows = rowsOf("tecator.csv").slice(0, 3);
  rows[1][9] = "";
  await upload(page, "Open new spectra", [csv("holed.csv", rows), { name: "cut.csv", text: "" }]);
  await click(page, "Fill them in from their neighbours");
  await page.getByText(/1 file left out.*cut\.csv/s).waitFor();
  await page.getByRole("cell", { name: "meat002", exact: true }).waitFor();
});

test("one real file of each kind gives its expected spectrum", async (t) => {
  const list = shared(t, "files/expected.json");
  if (!list) return;
  const needsChoice = /PFT_|Data_Corn|OceanOptics_period/;
  const files = JSON.parse(readFileSync(list, "utf8")).filter(
    ({ file }) => !needsChoice.test(file),
  );
  const page = await open(t, "#/data");
  let zone = "Open your spectra";
  for (const [kind, [expected]] of Map.groupBy(files, (file) => file.kind)) {
    await upload(page, zone, join(dirname(list), expected.file));
    zone = "Open other spectra";
    const isCompound = kind === "jcamp-dx-multiblock";
    if (isCompound) {
      await click(preview(page), "block 1 and 2 more");
      await accept(page);
    }
    assert.equal(await figure(page, "Spectra"), String(isCompound ? 3 : expected.n_spectra), kind);
    assert.equal(await figure(page, "Wavelengths"), String(expected.n_points), kind);
    const sum = (await firstSpectrum(page)).reduce((total, value) => total + value);
    assert.ok(Math.abs(sum / expected.y_sum - 1) < 1e-6, `${kind}: ${sum}`);
  }
});

/** The first line of the chart of spectra, from its CSV export. */
async function firstSpectrum(page) {
  const chart = page.getByRole("figure", { name: "Spectra" });
  await chart.getByRole("button", { name: /Export/ }).click();
  const started = page.waitForEvent("download");
  await chart.getByRole("button", { name: "CSV" }).click();
  const lines = readFileSync(await (await started).path(), "utf8")
    .trim()
    .split("\r\n");
  const rows = lines.map((line) => line.split(","));
  return rows[1].filter((_, column) => /^-?[\d.]+$/.test(rows[0][column])).map(Number);
}
