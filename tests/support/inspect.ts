// What must hold in every view, whatever it shows. Each check gives a list of its faults.

import assert from "node:assert/strict";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { DESKTOP, SCREENS, screenshots, settled } from "./page.ts";

const CONTROLS = "a[href], button, input, select, summary, .chart-stage, .table";

async function axeFaults(page: Page, options: axe.RunOptions): Promise<string[]> {
  if (await page.evaluate(() => !("axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(
    (options) => (window as unknown as { axe: typeof axe }).axe.run(options),
    { ...options, resultTypes: ["violations" as const] },
  );
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

/** On a wide screen, not even a table may scroll sideways. */
function layoutFaults(page: Page, isWide: boolean): Promise<string[]> {
  return page.evaluate((isWide) => {
    const spills = (element: Element) => {
      const { overflowX, textOverflow, display } = getComputedStyle(element);
      if (display === "inline" || element.closest("svg, math, input, .unseen")) return false;
      if (textOverflow === "ellipsis" || (overflowX === "auto" && !isWide)) return false;
      // A table reaches into its card's padding, and a few buttons into their heading's.
      const allowed = overflowX === "visible" && element !== document.documentElement ? 4 : 0;
      return element.scrollWidth > element.clientWidth + allowed;
    };
    return [...document.querySelectorAll("html, body *")]
      .filter(spills)
      .map((element) => `too wide for its place: ${element.outerHTML.slice(0, 120)}`);
  }, isWide);
}

async function chartFaults(page: Page): Promise<string[]> {
  const words = await page
    .locator(".chart-stage, .charts img")
    .evaluateAll((charts) =>
      charts.map((chart) => chart.ariaLabel ?? chart.getAttribute("alt") ?? ""),
    );
  return words.filter((text) => !/\d.* to .*\d/.test(text)).map((text) => `no figures: ${text}`);
}

/** Tabs once round the page, or round its open dialog. */
async function keyboardFaults(page: Page): Promise<string[]> {
  const round = await page.evaluateHandle(() => {
    const round = { reached: new Set<EventTarget | null>(), isOver: false };
    document.addEventListener("focusin", ({ target }) => {
      round.isOver ||= round.reached.has(target);
      round.reached.add(target);
    });
    return round;
  });
  for (let presses = 0; !(await round.evaluate(({ isOver }) => isOver)); presses += 10) {
    if (presses > 1000) return ["Tab never comes round again"];
    for (let press = 0; press < 10; press++) await page.keyboard.press("Tab");
  }
  return round.evaluate(({ reached }, selector) => {
    const scope = document.querySelector(":modal") ?? document;
    // A slider that is hidden from screen readers has a box beside it, and radios share one stop.
    const exempt = ":disabled, [inert] *, [aria-hidden], [type=radio]:not(:checked)";
    return [...scope.querySelectorAll(selector)]
      .filter((control) => control.checkVisibility() && !control.matches(exempt))
      .filter((control) => !reached.has(control))
      .map((control) => `Tab misses ${control.outerHTML.slice(0, 120)}`);
  }, CONTROLS);
}

/** Checks the view at every width and in both themes, and leaves it at a desktop's, in light. */
export async function inspect(page: Page, name: string): Promise<void> {
  await settled(page);
  await screenshots(page, name);
  const faults = await chartFaults(page);
  await page
    .locator(".controls:not(.open) > button")
    .evaluateAll((toggles: HTMLElement[]) => toggles[0]?.click());
  for (const [screen, size] of Object.entries(SCREENS)) {
    await page.setViewportSize(size);
    await settled(page);
    const found = await layoutFaults(page, size === DESKTOP);
    // A phone's layout is in dark, so that axe sees both layouts and both themes in two runs.
    await page.emulateMedia({ colorScheme: screen === "phone" ? "dark" : "light" });
    if (screen !== "tablet") found.push(...(await axeFaults(page, {})));
    faults.push(...found.map((fault) => `${screen}: ${fault}`));
  }
  faults.push(...(await keyboardFaults(page)));
  assert.deepEqual(faults, [], name);
}
