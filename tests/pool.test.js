import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { figure, go, open, openExample, set, settled } from "./support/page.ts";
import { ROOT } from "./support/site.ts";

/** Replaces how the workers that have started so far take their next order. */
async function onNextOrder(page, behaviour) {
  const workers = page.workers();
  await Promise.all(workers.map((worker) => worker.evaluate(behaviour)));
  return workers;
}

const stall = () => {
  self.onmessage = () => {};
};

// The worker's own code panics when it can't report.
const die = () => {
  console.error = () => {};
  self.postMessage = () => {
    throw new Error("broken");
  };
};

test("an old result is dimmed while work runs, and stays so if that is cancelled", async (t) => {
  const page = await open(t);
  await openExample(page, "Oil in corn");
  const stalled = await onNextOrder(page, stall);
  const terminated = Promise.any(stalled.map((worker) => worker.waitForEvent("close")));
  await page.getByLabel("Most components", { exact: true }).fill("5");
  await page.getByRole("progressbar").waitFor();
  assert.equal(await page.locator(".stale .figure.headline .figure-value").innerText(), "0.05664");
  assert.ok(await page.getByRole("button", { name: "Save model" }).isDisabled());

  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByText("Cancelled").waitFor();
  await terminated;
  assert.equal(await page.locator(".stale").count(), 1);
  await page.getByRole("button", { name: "Try again" }).click();
  await settled(page);
  assert.equal(await figure(page, "Components"), "5");
});

test("a job dims the results only once it is slow, and shows its progress later still", async (t) => {
  const page = await open(t);
  await page.clock.install();
  await openExample(page, "Oil in corn");
  await onNextOrder(page, stall);
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.getByLabel("Most components", { exact: true }).fill("5");
  await page.locator('.results[aria-busy="true"]').waitFor();
  for (const shown of [0, 1, 2]) {
    assert.equal(await page.locator(".stale, .working").count(), shown);
    await page.clock.runFor(250);
  }
});

test("a view that opens on an old result dims it from the start", async (t) => {
  const page = await open(t);
  await openExample(page, "Oil in corn");
  await onNextOrder(page, stall);
  await page.getByLabel("Most components", { exact: true }).fill("5");
  await page.getByRole("link", { name: "Learn" }).click();
  await page.locator(".results").waitFor({ state: "detached" });
  const isDimmed = await page.evaluate(async () => {
    location.hash = "#/model";
    while (!document.querySelector(".headline")) await new Promise(requestAnimationFrame);
    return document.querySelector(".stale .headline") !== null;
  });
  assert.ok(isDimmed);
});

test("a worker that dies is replaced, and the page says so", async (t) => {
  const page = await open(t);
  await openExample(page, "Oil in corn");
  await onNextOrder(page, die);
  await set(page, "Calibration", { "Most components": 5 });
  assert.match(await page.getByRole("alert").innerText(), /worker stopped.*replaced/);
  await page.getByRole("button", { name: "Try again" }).click();
  await settled(page);
  assert.equal(await figure(page, "Components"), "5");
});

test("after a burst of changes, the result is that of the last", async (t) => {
  const page = await open(t);
  await openExample(page, "Oil in corn");
  const most = page.getByLabel("Most components", { exact: true });
  for (const count of [3, 40, 7, 15, 30, 2, 15]) await most.fill(String(count));
  await go(page, "Data");
  await go(page, "Model");
  assert.equal(await figure(page, "RMSEP"), "0.05664");
  assert.equal(await page.locator(".stale").count(), 0);
});

test("Predict has a reader ready for its first file, and keeps it for the next", async (t) => {
  const page = await open(t, "#/predict?data=corn-m5.csv&property=oil&v=1");
  await page.getByText("The model is ready").waitFor();
  // Longer than a reader that has grown is kept.
  const pause = () => page.waitForTimeout(800);
  await pause();
  const started = [];
  page.on("worker", (worker) => started.push(worker));
  for (const file of ["corn-mp6.csv", "corn-m5.csv"]) {
    const input = page.getByLabel("Open new spectra", { exact: true }).first();
    await input.setInputFiles(join(ROOT, "examples", file));
    await page.locator(".chip strong", { hasText: file }).waitFor();
    await settled(page);
    await pause();
  }
  assert.equal(started.length, 0);
});

test("a browser without relaxed SIMD gets the other program, and the same model", async (t) => {
  for (const program of ["overtone-relaxed", "overtone-worker"]) {
    const page = await open(t);
    if (program === "overtone-worker") {
      await page.addInitScript(() => {
        WebAssembly.validate = () => false;
      });
      await page.reload();
    }
    await openExample(page, "Oil in corn");
    assert.equal(await figure(page, "RMSEP"), "0.05664");
    const fetched = await page.evaluate(() =>
      performance.getEntriesByType("resource").map(({ name }) => name.split("/").pop()),
    );
    const programs = fetched.filter((name) => /(relaxed|worker)_bg/.test(name));
    assert.deepEqual(programs, [`${program}_bg.wasm`]);
  }
});

test("parts that go to the lead in slices give the command line's figure", async (t) => {
  const page = await open(t);
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    window.sizes = [];
    Worker.prototype.postMessage = function (order) {
      window.sizes.push(order[1]?.byteLength ?? 0);
      post.call(this, order);
    };
    location.hash =
      "/model?data=grain:samples=2000,channels=60,seed=9&property=protein&model=spline-pls:form=curve&v=1";
  });
  await page.locator(".figure.headline").waitFor();
  assert.equal(await page.locator(".figure.headline .figure-value").innerText(), "0.4436");
  assert.equal(await page.evaluate(() => Math.max(...window.sizes)), 5_000_000);
});
