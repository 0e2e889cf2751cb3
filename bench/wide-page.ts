// Times the built page, from a click or a change until all that follows from it is drawn.

import { existsSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "playwright-core";
import { launch, serveSite } from "../tests/support/site.ts";
import {
  CAP,
  CAPPED,
  type Case,
  METHODS,
  needsBatches,
  type Timer,
  type Timing,
} from "./wide-cases.ts";
import { FILES, file } from "./wide-files.ts";

declare const watch: { start?: number; tasks: PerformanceEntry[] };
type Act = (page: Page) => Promise<unknown>;

/** Runs in the page. */
function startWatching(): void {
  Object.assign(window, { watch: { tasks: [] } });
  const observer = new PerformanceObserver((list) => watch.tasks.push(...list.getEntries()));
  observer.observe({ type: "longtask" });
  for (const type of ["click", "input", "keydown", "hashchange"]) {
    addEventListener(type, () => (watch.start ??= performance.now()), true);
  }
}

/** Runs in the page. Work has ended once nothing is busy in three frames running. */
async function settled(cap: number): Promise<Timing & { isCapped: boolean }> {
  const start = watch.start ?? performance.now();
  const idle: number[] = [];
  let charted: number | undefined;
  const hidesChart = (element: Element): boolean => {
    const { top, bottom } = element.getBoundingClientRect();
    return element.matches(".results, .chart-stage, [hidden]") && top < innerHeight && bottom >= 0;
  };
  while (idle.length < 3 && performance.now() < start + cap) {
    await new Promise(requestAnimationFrame);
    const busy = [...document.querySelectorAll('[aria-busy="true"]')];
    const lacksChart = busy.some(hidesChart);
    await new Promise((painted) => setTimeout(painted));
    idle.push(performance.now());
    charted = lacksChart ? undefined : (charted ?? performance.now() - start);
    if (busy.length) idle.length = 0;
  }
  const own = watch.tasks.filter((task) => task.startTime + task.duration > start);
  return {
    wall: (idle[0] ?? performance.now()) - start,
    charted,
    task: own.length ? Math.max(...own.map((task) => task.duration)) : undefined,
    note: document.querySelector('[role="alert"]')?.textContent,
    isCapped: idle.length === 0,
  };
}

/** The CPU time of the browser's pages so far, and on Linux the peak memory of the largest. */
async function usage(browser: Browser): Promise<{ cpu: number; peak?: number }> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  const pages = processInfo.filter(({ type }) => type === "renderer");
  const peaks = pages
    .map(({ id }) => `/proc/${id}/status`)
    .filter(existsSync)
    .map((path) => Number(readFileSync(path, "utf8").match(/VmHWM:\s*(\d+)/)?.[1] ?? 0) / 1e3);
  return {
    cpu: pages.reduce((sum, { cpuTime }) => sum + 1e3 * cpuTime, 0),
    peak: peaks.length ? Math.max(...peaks) : undefined,
  };
}

/** A new window starts pages of the browser's own, which would compete with the first case. */
async function calm(browser: Browser): Promise<void> {
  let before: number;
  do {
    before = (await usage(browser)).cpu;
    await sleep(200);
  } while ((await usage(browser)).cpu > before);
}

async function time(browser: Browser, page: Page, act: Act): Promise<Timing> {
  const before = await usage(browser);
  await page.evaluate(() => delete watch.start);
  const failure = await act(page).then(
    () => undefined,
    (error: Error) => error.message.split("\n")[0],
  );
  const { isCapped, ...timing } = await page.evaluate(settled, 1e3 * CAP);
  const { cpu, peak } = await usage(browser);
  return {
    ...timing,
    cpu: cpu - before.cpu,
    peak,
    note: failure ?? (isCapped ? CAPPED : timing.note),
  };
}

const button = (page: Page, name: string) => page.locator(`button:has-text("${name}")`).first();

const field = (page: Page, label: string) =>
  page.getByLabel(label, { exact: true }).and(page.locator("input, select")).last();

const click =
  (name: string): Act =>
  (page) =>
    button(page, name).click();

const save =
  (act: Act): Act =>
  (page) =>
    Promise.all([page.waitForEvent("download"), act(page)]);

const pick =
  (label: string, path: () => string): Act =>
  (page) =>
    page.getByLabel(label, { exact: true }).first().setInputFiles(path());

const choose =
  (label: string, value: string): Act =>
  (page) =>
    field(page, label).selectOption(value);

const type =
  (label: string, value: string): Act =>
  (page) =>
    field(page, label).fill(value);

const addStep =
  (title: string): Act =>
  async (page) => {
    await click("Add a step")(page);
    await page.waitForTimeout(200);
    await page.evaluate(() => delete watch.start);
    await page.locator(`.menu button:has-text("${title}")`).first().click();
  };

/** What is done in each view, once it has opened. */
function actions(spectra: () => string): Record<string, [kind: string, name: string, act: Act][]> {
  return {
    data: [["control", "colouring", choose("Colour by", "")]],
    preprocess: [
      ["control", "scatter correction", addStep("Multiplicative scatter correction")],
      ["control", "smoothing", addStep("Savitzky–Golay")],
      ["control", "derivative", type("Derivative", "1")],
      ["control", "colouring", choose("Colour by", "")],
    ],
    wavelengths: [],
    model: [
      ["control", "most components", type("Most components", "15")],
      ["control", "split", choose("Split", "ks")],
      ["control", "share", type("Calibration share", "0.7")],
      ["control", "folds", type("Folds", "5")],
      ["control", "components", type("Components", "6")],
    ],
    transfer: [["control", "method to keep", choose("Method", "pds")]],
    predict: [
      ["control", "new spectra", pick("Open new spectra", spectra)],
      ["export", "predictions", save(click("Export CSV"))],
    ],
    export: [
      "Save model",
      "Export coefficients",
      "Export report",
      "Export checker",
      "Save project",
    ].map((name) => ["export", name.split(" ")[1], save(click(name))]),
  };
}

/** A zoom draws a chart again. */
async function chartActions(page: Page): Promise<[string, string, Act][]> {
  const charts = await page.locator("figure.chart:visible").all();
  const each = charts.map(async (chart): Promise<[string, string, Act][]> => {
    const [title, stage] = [await chart.getAttribute("aria-label"), chart.locator(".chart-stage")];
    const saving = (format: string) =>
      save(async () => {
        await chart.getByLabel("Export chart").click();
        await page.evaluate(() => delete watch.start);
        await chart.locator(`button:has-text("${format}")`).click();
      });
    return [
      ...["PNG", "SVG", "CSV"].map((format): [string, string, Act] => [
        "export",
        `${format} ${title}`,
        saving(format),
      ]),
      ["chart", `${title}`, () => stage.press("+")],
    ];
  });
  return (await Promise.all(each)).flat();
}

export const timePage: Timer = async ({ simulation }, isWanted, report) => {
  const [site, browser] = await Promise.all([serveSite(), launch()]);
  const [data, secondary] = simulation
    ? [simulation, `secondary/${simulation}`]
    : ["corn-m5.csv", "corn-mp6.csv"];
  const property = simulation ? "protein" : "oil";
  const spectra = () => (simulation ? file(simulation, FILES[0]) : `examples/${secondary}`);

  /** The time of a link includes that of making its data. */
  const follow =
    (view: string, choices: Record<string, string> = {}): Act =>
    (page) => {
      const pair = view === "transfer" && { secondary, typical: "true" };
      const query = new URLSearchParams({ data, property, ...pair, ...choices, v: "1" });
      return page.goto(`${site.url}#/${view}?${query.toString().replaceAll("+", "%20")}`);
    };

  /** In a fresh profile, so that nothing is left of an earlier case. */
  async function newPage(): Promise<Page> {
    const viewport = { width: 1440, height: 900 };
    const page = await browser.newPage({ viewport, serviceWorkers: "block" });
    page.setDefaultTimeout(1e3 * CAP);
    await page.addInitScript(startWatching);
    await calm(browser);
    return page;
  }

  /** Starts from the first screen. */
  async function visit(it: Case, open: Act, then?: (page: Page) => Promise<void>): Promise<void> {
    const page = await newPage();
    await page.goto(site.url);
    await page.locator("h1").waitFor();
    const timing = await time(browser, page, open);
    if (isWanted(it)) report(it, timing);
    if (then && timing.note !== CAPPED) {
      // Playwright loads its own scripts on their first use, and a user too would look first.
      await field(page, "Property").count();
      await page.waitForTimeout(500);
      await then(page);
    }
    await page.close();
  }

  /** A link in a new tab, timed with the loading of the page itself. */
  async function load(it: Case, open: Act): Promise<void> {
    const page = await newPage();
    await page.evaluate(startWatching);
    const timing = await time(browser, page, async () => {
      await open(page);
      await page.waitForFunction(() => document.querySelector("h1"));
      await page.evaluate(() => Object.assign(watch, { start: 0 }));
    });
    report(it, timing);
    await page.close();
  }

  // The Transfer view runs all its methods at once.
  const byLink = (it: Case) => it.kind !== "method" && !needsBatches(it);
  for (const it of METHODS.filter(isWanted).filter(byLink)) {
    await visit(it, follow("model", { [it.kind]: it.name }));
  }
  for (const it of FILES.map((name) => ({ kind: "read", name })).filter(isWanted)) {
    const path = simulation && file(simulation, it.name);
    if (path)
      await visit(
        it,
        pick("Open your spectra", () => path),
      );
  }
  for (const [view, own] of Object.entries(actions(spectra))) {
    const named = (kind: string, name = "") => ({ kind, name: `${view}: ${name}` });
    if (!["view", "control", "chart", "export"].some((kind) => isWanted(named(kind)))) continue;
    const loading = named("view", "in a new tab");
    // A link opens only the views on the rail.
    if (view !== "export" && isWanted(loading)) await load(loading, follow(view));
    const viaModel: Act = async (page) => {
      await time(browser, page, follow("model"));
      await page.evaluate(() => delete watch.start);
      await page.goto(`${site.url}#/${view}`);
    };
    await visit(
      named("view", "opening"),
      view === "export" ? viaModel : follow(view),
      async (page) => {
        const perform = async (list: [string, string, Act][]) => {
          for (const [kind, name, act] of list) {
            const it = named(kind, name);
            if (!isWanted(it) && kind !== "control") continue;
            const timing = await time(browser, page, act);
            if (isWanted(it)) report(it, timing);
          }
        };
        await perform(own);
        await perform(await chartActions(page));
      },
    );
  }
  await browser.close();
  site.close();
};
