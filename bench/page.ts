// Times the built page in a browser, from a job's request to the receipt of its result.
// `node bench/page.ts [NAME...]` prints one JSON line for each workload.

import type { Browser } from "playwright-core";
import { launch, serveSite } from "../tests/support/site.ts";
import { choose, type Workload } from "./workloads.ts";

export type Timing = { workload: string; ms: number; pool_ms: number; rmsecv: number | null };

/** What src/bench.rs exports. */
type App = {
  limitWorkers(limit?: number): void;
  readData(file: File): Promise<Loaded>;
};
type Loaded = {
  crossValidate(property: string, model: string, cv: string): Promise<number>;
  select(property: string, selector: string): Promise<number>;
  free(): void;
};

/** Runs in the page. */
async function measure(input: HTMLInputElement, workload: Workload): Promise<Timing> {
  const app: App = await import(new URL("overtone-app.js", location.href).href);
  const [file] = input.files ?? [];

  async function prepare(): Promise<() => Promise<number | null>> {
    if (workload.kind === "parse") {
      return async () => {
        (await app.readData(file)).free();
        return null;
      };
    }
    const data = await app.readData(file);
    const { property, components, folds } = workload;
    if (workload.kind === "selection") {
      const settings = `iterations=${workload.iterations},components=${components},folds=${folds}`;
      return () => data.select(property, `${workload.method}:${settings}`).then(() => null);
    }
    return () => data.crossValidate(property, `pls:max=${components}`, `blocks:folds=${folds}`);
  }
  const run = await prepare();

  // The first runs also start workers and let the browser optimise, so the best one counts.
  async function best(workers?: number): Promise<[number, number | null]> {
    app.limitWorkers(workers);
    const times = [];
    let answer = null;
    const deadline = performance.now() + 3000;
    while (times.length < 4 || (times.length < 1000 && performance.now() < deadline)) {
      // The browser goes on moving a parsed table between its processes, which is no part of the next run.
      if (workload.kind === "parse") await new Promise((rested) => setTimeout(rested, 150));
      const start = performance.now();
      answer = await run();
      times.push(performance.now() - start);
    }
    return [Math.round(Math.min(...times) * 10) / 10, answer];
  }
  const [ms, rmsecv] = await best(1);
  const [pool_ms, pooled] = await best();
  if (pooled !== rmsecv) throw new Error(`One worker gave ${rmsecv}, and the pool ${pooled}.`);
  return { workload: workload.name, ms, pool_ms, rmsecv };
}

async function time(browser: Browser, url: string, workload: Workload): Promise<Timing> {
  const page = await browser.newPage();
  await page.goto(url);
  await page.locator("h1").waitFor();
  // An input of its own hands the file over without the page opening it too.
  const input = await page.evaluateHandle(() =>
    document.body.appendChild(Object.assign(document.createElement("input"), { type: "file" })),
  );
  await input.setInputFiles(workload.file);
  const timing = await input.evaluate(measure, workload);
  await page.close();
  return timing;
}

export async function* timePage(workloads: Workload[]): AsyncGenerator<[Workload, Timing]> {
  const [site, browser] = await Promise.all([serveSite(), launch()]);
  try {
    for (const workload of workloads) yield [workload, await time(browser, site.url, workload)];
  } finally {
    await browser.close();
    site.close();
  }
}

if (import.meta.main) {
  for await (const [, timing] of timePage(choose(process.argv.slice(2)))) {
    console.log(JSON.stringify(timing));
  }
}
