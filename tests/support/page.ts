// What browser tests share. Importing this starts the site and a browser for the test file.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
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

/** Opens the page in a fresh profile. An uncaught error or a panic fails the test. */
export async function open(
  t: TestContext,
  hash = "",
  options: BrowserContextOptions = {},
): Promise<Page> {
  const context = await browser.newContext({ viewport: DESKTOP, ...options });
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
  await page.goto(site.url + hash);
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

/** Writes target/shots/NAME-{desktop,phone}-{light,dark}.png, where SHOTS is set. */
export async function screenshots(page: Page, name: string): Promise<void> {
  if (!process.env.SHOTS) return;
  for (const [device, viewport] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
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
