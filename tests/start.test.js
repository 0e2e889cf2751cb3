import assert from "node:assert/strict";
import { test } from "node:test";
import { open, screenshots } from "./support/page.ts";

test("the page starts from a sub-path", async (t) => {
  const page = await open(t);
  assert.equal(await page.title(), "Overtone");
  await screenshots(page, "start");
});
