// For the tests of the checker, saved work and offline use. A draft that is built for a test file
// that imports this has the checker and the offline copy too.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { download, go, open, PHONE, set, settled, upload } from "./page.ts";
import { csv, type Rows, rowsOf } from "./tables.ts";

export const [MEAT_HEADING, ...MEAT] = rowsOf("tecator.csv");
const FIRST_CHANNEL = 4;

export const spectrumOf = (row: string[]): number[] => row.slice(FIRST_CHANNEL).map(Number);

/** A file of two columns, as an instrument writes one for each scan. */
export function scan(name: string, values: number[], axis = spectrumOf(MEAT_HEADING)) {
  const rows = values.map((value, channel) => [`${axis[channel]}`, `${value}`]);
  return csv(`${name}.csv`, rows);
}

/** The page, with a model of the first 150 meat samples. */
export async function withMeat(t: TestContext, rows: Rows = [MEAT_HEADING, ...MEAT.slice(0, 150)]) {
  const page = await open(t);
  await upload(page, "Open your spectra", csv("meat.csv", rows));
  await go(page, "Model");
  return page;
}

export async function modelFile(page: Page, property: string) {
  await set(page, "Calibration", { Property: property });
  return download(page, "Save model");
}

export async function goToExport(page: Page): Promise<void> {
  await page.getByRole("link", { name: "Export", exact: true }).click();
  await page.getByRole("heading", { name: "Export", exact: true }).waitFor();
  await settled(page);
}

export function scratch(t: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), "overtone-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Opens HTML from a disk, on a phone with no network. */
export function openFile(t: TestContext, text: string): Promise<Page> {
  const path = join(scratch(t), "file.html");
  writeFileSync(path, text);
  return open(t, pathToFileURL(path).href, { offline: true, viewport: PHONE });
}

/** A CSV file's rows, each by its heading. */
export function records(text: string): Record<string, string>[] {
  const cells = (line: string) =>
    [...`${line},`.matchAll(/("(?:[^"]|"")*"|[^,]*),/g)].map(([, cell]) =>
      cell.startsWith('"') ? cell.slice(1, -1).replaceAll('""', '"') : cell,
    );
  const [heading, ...rows] = text.trim().split("\r\n").map(cells);
  return rows.map((row) => Object.fromEntries(heading.map((name, i) => [name, row[i]])));
}

/** Each record on the device. A blob is given as its bytes in base64. */
export type Stored = Record<string, string | { blob: string }>;

/** Gives all that the device holds, after adding `more` to it. */
export function storage(page: Page, more: Stored = {}): Promise<Stored> {
  return page.evaluate(async (more) => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) =>
        request.addEventListener("success", () => resolve(request.result)),
      );
    const opening = indexedDB.open("overtone", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("records");
    const database = await result(opening);
    const store = () => database.transaction("records", "readwrite").objectStore("records");
    const bytes = (text: string) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    for (const [key, value] of Object.entries(more)) {
      store().put(typeof value === "string" ? value : new Blob([bytes(value.blob)]), key);
    }
    const [keys, values] = [await result(store().getAllKeys()), await result(store().getAll())];
    database.close();
    const spell = async (blob: Blob) =>
      btoa(Array.from(await blob.bytes(), (byte) => String.fromCharCode(byte)).join(""));
    const plain = values.map(async (value) =>
      value instanceof Blob ? { blob: await spell(value) } : value,
    );
    return Object.fromEntries((await Promise.all(plain)).map((value, i) => [keys[i], value]));
  }, more);
}

/** Clicks a button, and gives the path of the file that it downloads. */
export async function downloadPath(t: TestContext, page: Page, button: string): Promise<string> {
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: button, exact: true }).click();
  const file = await started;
  const path = join(scratch(t), file.suggestedFilename());
  await file.saveAs(path);
  return path;
}
