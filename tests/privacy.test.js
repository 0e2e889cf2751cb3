import assert from "node:assert/strict";
import { test } from "node:test";
import { browser, example, go, open, settled, site, upload } from "./support/page.ts";
import { listen } from "./support/site.ts";

const reaches = (url) =>
  fetch(url, { mode: "no-cors" }).then(
    () => true,
    () => false,
  );

test("neither the page nor a worker can reach another server", async (t) => {
  const heard = [];
  const other = await listen((request, response) => {
    heard.push(request.url);
    response.writeHead(200, { "content-type": "text/html" }).end();
  });
  t.after(other.close);

  const page = await open(t);
  await upload(page, "Open your spectra", example("tecator.csv"));
  assert.ok(page.workers().length > 0);
  for (const scope of [page, ...page.workers()]) {
    assert.equal(await scope.evaluate(reaches, `${site.url}icon.svg`), true);
    assert.equal(await scope.evaluate(reaches, `${other.url}leak`), false);
  }
  assert.deepEqual(heard, []);

  // The same call succeeds from one of the site's files that has no policy.
  const unbound = await browser.newPage();
  t.after(() => unbound.close());
  await unbound.goto(`${site.url}examples/corn-LICENSE.txt`);
  assert.equal(await unbound.evaluate(reaches, `${other.url}control`), true);
  assert.deepEqual(heard, ["/control"]);
});

test("work on a user's file requests only the program, and breaks no policy", async (t) => {
  const page = await open(t);
  await page.waitForLoadState("networkidle");
  await settled(page);
  const seen = [];
  page.context().on("request", (request) => seen.push(request.url()));
  page.on("console", (message) => /Playwright/.test(message.text()) || seen.push(message.text()));

  await upload(page, "Open your spectra", example("tecator.csv"));
  for (const view of ["Preprocess", "Model", "Predict"]) await go(page, view);
  await upload(page, "Open new spectra", example("tecator.csv"));
  // A browser may ask for the tab's icon again whenever the address changes.
  // The workers' programs are fetched when they are first needed.
  const programs = ["overtone-relaxed", "overtone-reader"];
  const late = ["icon.svg", ...programs.flatMap((name) => [`${name}.js`, `${name}_bg.wasm`])];
  const isOwn = (url) => url.startsWith("blob:") || late.some((name) => url === site.url + name);
  assert.deepEqual(
    seen.filter((url) => !isOwn(url)),
    [],
  );
});
