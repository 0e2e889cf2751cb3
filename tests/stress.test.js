// Whatever interrupts a job, the result shown belongs to the settings shown, and nothing is lost.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  download,
  go,
  open,
  openExample,
  set,
  settled,
  site,
  table,
  upload,
} from "./support/page.ts";
import { launch } from "./support/site.ts";
import { csv, rowsOf } from "./support/tables.ts";

const [HEADING, ...MEAT] = rowsOf("tecator.csv");
const meat = (name, from, to) => csv(name, [HEADING, ...MEAT.slice(from, to)]);
const [EARLY, LATE] = [meat("early.csv", 0, 60), meat("late.csv", 60, 130)];

const button = (page, name) => page.getByRole("button", { name, exact: true });
const link = (page, name) => page.getByRole("link", { name, exact: true });
const loaded = (page) => page.locator(".bar-data strong").innerText();

/** As `upload`, without waiting for the result. */
function pick(page, label, { name, text }) {
  const file = { name, mimeType: "", buffer: Buffer.from(text) };
  return page.getByLabel(label, { exact: true }).first().setInputFiles(file);
}

async function withModel(t, file = EARLY, browser = undefined) {
  const page = await open(t, "", {}, browser);
  await upload(page, "Open your spectra", file);
  await go(page, "Model");
  return page;
}

/**
 * Starts a job, and keeps its worker from getting its orders, which makes the job as slow as a test
 * needs on any machine. Gives the function that lets it go on.
 */
async function hold(page, start) {
  const gate = await page.evaluateHandle(() => {
    const post = Worker.prototype.postMessage;
    const gate = { orders: [] };
    Worker.prototype.postMessage = function (...order) {
      gate.worker ??= this;
      if (gate.worker === this) gate.orders.push(order);
      else post.apply(this, order);
    };
    gate.open = () => {
      Worker.prototype.postMessage = post;
      for (const order of gate.orders) gate.worker.postMessage(...order);
    };
    return gate;
  });
  await start();
  await page.waitForFunction((gate) => gate.worker, gate);
  return async () => {
    await gate.evaluate((gate) => gate.open());
    await settled(page);
  };
}

/** Notes what `look` sees in each frame from now on. Gives the function that lists those sights. */
async function film(page, look) {
  const sights = await page.evaluateHandle(`{
    const sights = new Set();
    const frame = () => {
      sights.add((${look})());
      requestAnimationFrame(frame);
    };
    frame();
    sights;
  }`);
  return () => sights.evaluate((sights) => [...sights].filter(Boolean));
}

/** The data, the property and the fold plan, and the error that is offered as theirs. */
function claim() {
  const current = '.results[aria-busy="false"] > .answer:not(.stale)';
  const error = document.querySelector(`${current} .headline .figure-value`);
  const plan = document.querySelector('section[aria-label="Cross-validation"] select');
  const [data, title] = [".bar-data strong", "h1"].map((part) => document.querySelector(part));
  return (
    error && plan && [data.textContent, title.textContent, plan.value, error.textContent].join()
  );
}

test("through a burst of changes, no frame shows a result for other settings", async (t) => {
  const page = await withModel(t);
  const truths = new Set();
  for (const Property of ["water", "fat", "protein"]) {
    for (const plan of ["loo", "blocks", "random"]) {
      await set(page, "Calibration", { Property });
      await set(page, "Cross-validation", { "Fold plan": plan });
      truths.add(await page.evaluate(claim));
    }
  }
  const sights = await film(page, claim);
  const controls = ["Property", "Fold plan"].map((label) =>
    page.getByLabel(label, { exact: true }),
  );
  await page.evaluate(
    async (controls) => {
      const choices = [
        ["water", "fat", "protein"],
        ["loo", "blocks", "random"],
      ];
      // The pauses fall on either side of a job's length, and of the quiet that a slow one waits for.
      for (let turn = 0; turn < 40; turn++) {
        controls[turn % 2].value = choices[turn % 2][Math.floor(turn / (2 + (turn % 2))) % 3];
        controls[turn % 2].dispatchEvent(new Event("change", { bubbles: true }));
        await new Promise((resume) => setTimeout(resume, [0, 5, 20, 0, 60, 110, 2][turn % 7]));
      }
    },
    await Promise.all(controls.map((control) => control.elementHandle())),
  );
  await settled(page);
  const last = await page.evaluate(claim);
  assert.match(last, /Model of fat,blocks/);
  assert.deepEqual(new Set([...truths, ...(await sights())]), truths);

  await page.reload();
  await page.locator(".headline").waitFor();
  await settled(page);
  assert.equal(await page.evaluate(claim), last);
});

test("a cancelled job that ends after all replaces no later result", async (t) => {
  const page = await withModel(t);
  const property = page.getByLabel("Property", { exact: true });
  const finish = await hold(page, () => property.selectOption("fat"));
  await button(page, "Cancel").click();
  await set(page, "Calibration", { Property: "protein" });
  const expected = await page.evaluate(claim);
  assert.match(expected, /protein/);
  const sights = await film(page, claim);
  await finish();
  assert.deepEqual(await sights(), [expected]);
});

test("a new file in the middle of a job gets its own result, and the old work stays", async (t) => {
  const reference = await withModel(t, LATE);
  await set(reference, "Calibration", { Property: "fat" });
  const page = await withModel(t);
  const property = page.getByLabel("Property", { exact: true });
  const finish = await hold(page, () => property.selectOption("fat"));
  const sights = await film(page, claim);
  await link(page, "Data").click();
  await pick(page, "Open other spectra", LATE);
  await page.locator(".bar-data").getByText(LATE.name).waitFor();
  await link(page, "Model").click();
  await finish();
  assert.deepEqual(await sights(), [await reference.evaluate(claim)]);

  await link(page, "Overtone").click();
  await page.getByRole("button", { name: /^early.csv fat/ }).waitFor();
});

test("a slow file doesn't replace what was chosen after it", async (t) => {
  const page = await open(t);
  const finish = await hold(page, () => pick(page, "Open your spectra", EARLY));
  await button(page, "Oil in corn").click();
  // Time for the example to arrive, were it not waiting its turn.
  await assert.rejects(page.locator(".bar-data").waitFor({ timeout: 2500 }));
  await finish();
  assert.equal(await loaded(page), "corn-m5.csv");
  await button(page, "Undo").click();
  await page.locator(".bar-data").getByText(EARLY.name).waitFor();
});

test("a reading that is cancelled changes nothing, and holds up no other", async (t) => {
  const page = await withModel(t);
  await go(page, "Data");
  const finish = await hold(page, () => pick(page, "Open other spectra", meat("slow.csv", 0, 9)));
  await pick(page, "Open other spectra", LATE);
  await page.locator(".toast").getByRole("button", { name: "Cancel" }).first().click();
  await page.locator(".bar-data").getByText(LATE.name).waitFor();
  await finish();
  await button(page, "Undo").click();
  await page.locator(".bar-data").getByText(EARLY.name).waitFor();
});

test("other views offer nothing of the old model while the new one is being made", async (t) => {
  const page = await withModel(t);
  await go(page, "Predict");
  await upload(page, "Open new spectra", LATE);
  await go(page, "Model");
  const property = page.getByLabel("Property", { exact: true });
  const finish = await hold(page, () => property.selectOption("fat"));
  await link(page, "Predict").click();
  await page.getByRole("heading", { name: "Predict", exact: true }).waitFor();
  assert.equal(await page.getByRole("table").or(button(page, "Export CSV")).count(), 0);
  await link(page, "Export").click();
  await page.getByRole("heading", { name: "Export", exact: true }).waitFor();
  for (const name of ["Save model", "Export checker", "Export report"]) {
    assert.ok(await button(page, name).isDisabled(), name);
  }
  await page.goBack();
  await finish();
  assert.equal((await download(page, "Export CSV")).name, "fat-predictions.csv");
});

test("a comparison for another secondary shows nothing of the last one", async (t) => {
  const page = await withModel(t);
  await go(page, "Transfer");
  await upload(page, "Open the secondary's spectra", meat("b.csv", 0, 12));
  await button(page, "Remove b.csv").click();
  await page.getByText("Add spectra from the secondary").waitFor();
  const sights = await film(
    page,
    () => document.body.textContent.match(/The secondary has \d+/)?.[0],
  );
  await upload(page, "Open the secondary's spectra", meat("c.csv", 0, 7));
  assert.deepEqual(await sights(), ["The secondary has 7"]);
});

test("when memory runs out, the page says so and the work goes on", async (t) => {
  const browser = await launch(["--js-flags=--wasm-max-mem-pages=400"]);
  const page = await withModel(t, EARLY, browser);
  t.after(() => browser.close());
  const expected = await page.evaluate(claim);

  // First the reader, and then a worker that computes.
  await go(page, "Data");
  const wide = Array.from({ length: 2000 }, (_, channel) => 1000 + channel).join();
  const text = `${wide}\n${`${"1,".repeat(1999)}2\n`.repeat(2000)}`;
  await upload(page, "Open other spectra", { name: "huge.csv", text });
  assert.match(await page.getByRole("alert").innerText(), /memory/);
  await page.goto(`${site.url}#/model?data=grain:samples=4000,channels=1000&v=1`);
  await page.locator(".headline").waitFor();
  await settled(page);
  assert.match(await page.getByRole("alert").innerText(), /memory/);

  assert.equal(await page.evaluate(claim), expected);
  await set(page, "Calibration", { Property: "fat" });
  assert.match(await page.evaluate(claim), /^early.csv,Model of fat/);
});

test("work that a full device could not keep is not left without a word", async (t) => {
  const page = await open(t);
  const session = await page.context().newCDPSession(page);
  const { origin } = new URL(site.url);
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await upload(page, "Open your spectra", EARLY);
  await page.getByText(/not saved on this device.*full/).waitFor();
  await link(page, "Overtone").click();
  await openExample(page, "Oil in corn");
  await page.getByText("The work that you have left is not saved").waitFor();
  const mayClose = () =>
    page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.equal(await mayClose(), false);

  await button(page, "Undo").click();
  await page.locator(".bar-data").getByText(EARLY.name).waitFor();
  await settled(page);
  await download(page, "Save project");
  await page.getByText("Saved to a file").waitFor();
  assert.equal(await mayClose(), true);
});

test("exclusions follow their samples into a revised file, and no others", async (t) => {
  const bare = ([id, , , , ...spectrum]) => [id, ...spectrum];
  const page = await open(t);
  await upload(page, "Open your spectra", csv("a.csv", [HEADING, ...MEAT.slice(0, 30)].map(bare)));
  await page.getByLabel(`Include ${MEAT[2][0]}`, { exact: true }).uncheck();
  const calibrating = async (file) => {
    await go(page, "Data");
    await upload(page, "Open other spectra", file);
    await go(page, "Model");
    return (await table(page, "Sets"))[1][1];
  };
  assert.equal(await calibrating(meat("a.csv", 0, 30)), "29");
  assert.equal(await calibrating(meat("longer.csv", 0, 40)), "39");
  const others = MEAT.slice(100, 140).map(([, ...cells], row) => [MEAT[row][0], ...cells]);
  assert.equal(await calibrating(csv("longer.csv", [HEADING, ...others])), "40");
});

// Other walks, and longer: WALK_SEED=2 WALK_STEPS=2000
test("a random walk through the controls panics nowhere, and ends where a reload does", async (t) => {
  const page = await withModel(t);
  await go(page, "Predict");
  await upload(page, "Open new spectra", LATE);
  await go(page, "Transfer");
  await upload(page, "Open the secondary's spectra", meat("secondary.csv", 40, 70));
  await page.evaluate(
    async ([seed, steps]) => {
      const draw = (items) => {
        seed = (seed * 48271) % 2147483647;
        return items[seed % items.length];
      };
      const isFair = (control) =>
        control.checkVisibility() &&
        !control.disabled &&
        !/Erase|Export|Save|csv|CSV|SVG|PNG|Review/.test(
          control.matches("button") ? `${control.textContent} ${control.ariaLabel}` : "",
        );
      const within = (selector) => [...document.querySelectorAll(selector)].filter(isFair);
      for (let step = 0; step < steps; step++) {
        const kinds = ["select", "select", "button", "input[type=range]", "input[type=checkbox]"];
        const selectors = [...kinds.map((kind) => `main ${kind}`), "nav a:not(.apart)"];
        const control = draw(within(step % 23 ? draw(selectors) : "[aria-label=Undo]"));
        if (control?.matches("select")) control.value = draw(control.options).value;
        else if (control?.matches("[type=range]")) control.stepUp(draw([-3, -1, 1, 3]));
        else control?.click();
        const event = control?.matches("select") ? "change" : "input";
        control?.dispatchEvent(new Event(event, { bubbles: true }));
        await new Promise((resume) => setTimeout(resume, draw([0, 0, 10, 40, 150])));
      }
    },
    [Number(process.env.WALK_SEED ?? 1), Number(process.env.WALK_STEPS ?? 120)],
  );
  const command = async () => {
    await page.evaluate(() => location.assign("#/export"));
    const text = await page.locator(".command").first().innerText();
    await page.locator('.safety[aria-busy="false"]').waitFor();
    return text;
  };
  const before = await command();
  await page.reload();
  assert.equal(await command(), before);
});
