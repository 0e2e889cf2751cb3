// Works through a lesson as a student does.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { TestContext } from "node:test";
import { figure, open, settled } from "./page.ts";

export async function lesson(t: TestContext, name: string) {
  const page = await open(t, `#/learn/${name}`);
  await page.locator(".figure").first().waitFor();
  await page.getByText("Show the answer").click();
  await settled(page);
  const text = page.getByRole("region", { name: "Text" });

  /** A chart's exported data, a list of cells for each row, under the row of headings. */
  async function chart(title: string): Promise<string[][]> {
    const root = page.getByRole("figure", { name: title });
    await root.getByRole("button", { name: "Export chart" }).click();
    const started = page.waitForEvent("download");
    await root.getByRole("button", { name: "CSV" }).click();
    const lines = readFileSync(await (await started).path(), "utf8")
      .trim()
      .split("\r\n");
    return lines.map((line) => line.split(","));
  }

  return {
    page,
    chart,
    /** Clicks a phrase in the text. */
    async click(phrase: string): Promise<void> {
      await text.getByRole("link", { name: phrase }).first().click();
      await settled(page);
    },
    async slide(label: string, position: number): Promise<void> {
      await page.getByRole("slider", { name: label }).fill(String(position));
      await settled(page);
    },
    async read(label: string): Promise<number> {
      return Number.parseFloat((await figure(page, label)).replace("−", "-").replace("±", ""));
    },
    /** The xs and the ys of a chart of lines or points, or of one named series in it. */
    async series(title: string, name?: string): Promise<[number[], number[]]> {
      const rows = (await chart(title)).slice(1).filter((row) => !name || row[0] === name);
      assert.ok(rows.length > 0, `${title} has no ${name}`);
      return [rows.map((row) => Number(row.at(-2))), rows.map((row) => Number(row.at(-1)))];
    },
    /** Opens the workbench, and waits for its first chart. */
    async workbench(): Promise<void> {
      await page.getByRole("link", { name: "the workbench" }).click();
      await page.locator(".view .chart").first().waitFor();
      await settled(page);
    },
  };
}

export function between(value: number, low: number, high: number): void {
  assert.ok(low <= value && value <= high, `${value} is not between ${low} and ${high}`);
}

export const above = (value: number, low: number): void =>
  assert.ok(value > low, `${value} is not above ${low}`);

export const below = (value: number, high: number): void =>
  assert.ok(value < high, `${value} is not below ${high}`);

export const mean = (values: number[]): number => values.reduce((a, b) => a + b) / values.length;

export function correlation(a: number[], b: number[]): number {
  const co = (a: number[], b: number[]) => mean(a.map((x, i) => x * b[i])) - mean(a) * mean(b);
  return co(a, b) / Math.sqrt(co(a, a) * co(b, b));
}

/** The mean size of the second differences. */
export const roughness = (ys: number[]): number =>
  mean(ys.slice(2).map((y, i) => Math.abs(y - 2 * ys[i + 1] + ys[i])));

/** The x at which y is greatest. */
export const peak = ([xs, ys]: [number[], number[]]): number => xs[ys.indexOf(Math.max(...ys))];
