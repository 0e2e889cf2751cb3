// What browser tests share. Importing this starts the site and a browser for the test file.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, type TestContext } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { launch, ROOT, serveSite } from "./site.ts";

export const [site, browser] = await Promise.all([serveSite(), launch()]);
after(async () => {
  await browser.close();
  site.close();
});

export const DESKTOP = { width: 1440, height: 900 };
export const PHONE = { width: 360, height: 740 };
export const SCREENS = { phone: PHONE, tablet: { width: 768, height: 1024 }, desktop: DESKTOP };

/** Opens the page in a fresh profile. An uncaught error or a panic fails the test. */
export async function open(
  t: TestContext,
  hash = "",
  options: BrowserContextOptions = {},
  host = browser,
): Promise<Page> {
  const context = await host.newContext({
    viewport: DESKTOP,
    serviceWorkers: "block",
    ...options,
  });
  context.setDefaultTimeout(20_000);
  const page = await context.newPage();
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    if (message.text().includes("panicked at")) errors.push(message.text());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(new URL(hash, site.url).href);
  await page.locator("h1").first().waitFor();
  return page;
}

/** Waits until nothing is being computed, and the result has been drawn. */
export async function settled(page: Page): Promise<void> {
  const busy = page.locator('[aria-busy="true"]');
  do {
    await busy.first().waitFor({ state: "detached" });
    await page.evaluate(
      () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
    );
  } while (await busy.count());
}

/** Writes target/shots/NAME-{phone,tablet,desktop}-{light,dark}.png, where SHOTS is set. */
export async function screenshots(page: Page, name: string): Promise<void> {
  if (!process.env.SHOTS) return;
  for (const [device, viewport] of Object.entries(SCREENS)) {
    for (const colorScheme of ["dark", "light"] as const) {
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme });
      await settled(page);
      const path = resolve(ROOT, `target/shots/${name}-${device}-${colorScheme}.png`);
      await page.screenshot({ path, fullPage: true, animations: "disabled" });
    }
  }
}

export const example = (name: string): string => resolve(ROOT, "examples", name);

/** A public data set from beside the checkout. Without it, only CI fails: others skip the test. */
export function shared(t: TestContext, name: string): string | undefined {
  const path = resolve(ROOT, "../shared", name);
  if (existsSync(path)) return path;
  assert.notEqual(process.env.CI, "true", `${path} is missing`);
  t.skip(`needs ${path}`);
}

type Text = { name: string; text: string };

/** Picks files, by path or by content, in the drop zone with that label. */
export async function upload(
  page: Page,
  label: string,
  files: string | Text | Text[],
): Promise<void> {
  const payload = ({ name, text }: Text) => ({ name, mimeType: "", buffer: Buffer.from(text) });
  const picked = typeof files === "string" ? files : [files].flat().map(payload);
  await page.getByLabel(label, { exact: true }).first().setInputFiles(picked);
  await settled(page);
}

/** Opens a view by its link on the rail. */
export async function go(page: Page, view: string): Promise<void> {
  await page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: view }).click();
  await page.locator(`nav a[aria-current]:has-text("${view}")`).waitFor();
  await settled(page);
}

export async function openExample(page: Page, title: string): Promise<void> {
  await page.getByRole("button", { name: title }).click();
  await page.locator(".view").waitFor();
  await settled(page);
}

export async function press(page: Page, button: string): Promise<void> {
  await page.getByRole("button", { name: button, exact: true }).click();
  await settled(page);
}

/** Sets controls by their labels, in order, within the section of that title. */
export async function set(
  page: Page,
  section: string,
  values: Record<string, string | number>,
): Promise<void> {
  for (const [label, value] of Object.entries(values)) {
    const scope = page.getByRole("region", { name: section, exact: true });
    const control = scope.getByLabel(label, { exact: true }).last();
    if (await control.evaluate((element) => element.tagName === "SELECT")) {
      await control.selectOption(String(value));
    } else {
      await control.fill(String(value));
      await control.blur();
    }
  }
  await settled(page);
}

/** The text of a headline figure. */
export function figure(page: Page, label: string): Promise<string> {
  return page.getByRole("group", { name: label, exact: true }).locator(".figure-value").innerText();
}

/** The text of a table's rows that are in the document, the heading first. */
export function table(page: Page, label: string): Promise<string[][]> {
  return page
    .getByRole("table", { name: label, exact: true })
    .evaluate((element: HTMLTableElement) =>
      [...element.rows]
        .map((row) => [...row.cells].map((cell) => cell.textContent.trim()))
        .filter((cells) => cells.length > 0),
    );
}

/** Clicks a button, and gives the file that it downloads. */
export async function download(
  page: Page,
  button: string,
): Promise<{ name: string; text: string }> {
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: button, exact: true }).click();
  const file = await started;
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}
