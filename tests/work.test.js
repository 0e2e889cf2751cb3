import assert from "node:assert/strict";
import { test } from "node:test";
import {
  downloadPath,
  goToExport,
  MEAT,
  MEAT_HEADING,
  storage,
  withMeat,
} from "./support/field.ts";
import {
  figure,
  go,
  open,
  openExample,
  screenshots,
  set,
  settled,
  site,
  upload,
} from "./support/page.ts";
import { csv } from "./support/tables.ts";

const click = async (page, name) => {
  await page.getByRole("button", { name, exact: true }).click();
  await settled(page);
};
const title = (page) => page.locator("h1").innerText();
const savedWork = (page) => page.getByRole("region", { name: "Your work" }).getByRole("listitem");

async function reload(page) {
  await page.reload();
  await page.locator("h1").waitFor();
  await settled(page);
}

async function secondTab(page, hash) {
  const tab = await page.context().newPage();
  await tab.goto(site.url + hash);
  await tab.locator("h1").waitFor();
  await settled(tab);
  return tab;
}

test("work survives a reload in the middle of a long job", async (t) => {
  const page = await withMeat(t);
  await set(page, "Calibration", { Property: "fat" });
  await set(page, "Cross-validation", { "Fold plan": "loo" });
  await page.getByRole("link", { name: "Wavelengths" }).click();
  await page.getByRole("button", { name: "Add a selector" }).click();
  await page.getByRole("button", { name: "IRIV" }).first().click();
  await page.locator('.results[aria-busy="true"]').first().waitFor();
  await page.locator('.safety[aria-busy="false"]').waitFor();
  assert.ok(await page.locator('.results[aria-busy="true"]').count());

  await page.reload();
  await page.locator('.results[aria-busy="true"]').first().waitFor();
  await page.getByRole("link", { name: "Export", exact: true }).click();
  assert.match(
    await page.locator(".command").first().innerText(),
    /meat.csv --property fat --select iriv .*--cv loo/,
  );
});

test("work is back after a crash, with the same result", async (t) => {
  const page = await withMeat(t);
  await set(page, "Calibration", { Property: "protein" });
  const expected = await figure(page, "RMSECV");
  const session = await page.context().newCDPSession(page);
  session.send("Page.crash").catch(() => {});
  await page.waitForEvent("crash");
  const tab = await secondTab(page, "#/model");
  assert.equal(await title(tab), "Model of protein");
  assert.equal(await figure(tab, "RMSECV"), expected);
});

test("undo and redo cover choices and data", async (t) => {
  const page = await withMeat(t);
  const water = await figure(page, "RMSECV");
  await set(page, "Calibration", { Property: "fat" });
  await set(page, "Cross-validation", { "Fold plan": "blocks" });
  const fat = await figure(page, "RMSECV");
  await page.getByRole("link", { name: "Overtone" }).click();
  await openExample(page, "Oil in corn");

  await click(page, "Undo");
  assert.equal(await figure(page, "RMSECV"), fat);
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await settled(page);
  assert.deepEqual([await title(page), await figure(page, "RMSECV")], ["Model of water", water]);
  await click(page, "Redo");
  await page.keyboard.press("Control+Shift+z");
  await settled(page);
  assert.equal(await figure(page, "RMSECV"), fat);
  await reload(page);
  assert.equal(await figure(page, "RMSECV"), fat);
});

test("other data never replace saved work", async (t) => {
  const page = await withMeat(t);
  await set(page, "Calibration", { Property: "fat" });
  for (const example of ["Fat in meat", "Oil in corn"]) {
    await page.getByRole("link", { name: "Overtone" }).click();
    await openExample(page, example);
  }
  const tab = await secondTab(page, "");
  await savedWork(tab).first().waitFor();
  assert.deepEqual(await savedWork(tab).locator("strong").allInnerTexts(), [
    "corn-m5.csv",
    "meat.csv",
  ]);
  await tab.getByRole("button", { name: /^meat.csv/ }).click();
  await tab.getByRole("heading", { name: "Model of fat" }).waitFor();
});

test("two tabs keep their own work", async (t) => {
  const first = await withMeat(t);
  const second = await secondTab(first, "#/model");
  await set(second, "Calibration", { Property: "protein" });
  await reload(first);
  assert.equal(await title(first), "Model of water");
  await set(first, "Calibration", { Property: "fat" });
  await Promise.all([reload(first), reload(second)]);
  assert.deepEqual([await title(first), await title(second)], ["Model of fat", "Model of protein"]);
});

const FAILURES = {
  full: async (page) => {
    const session = await page.context().newCDPSession(page);
    await session.send("Storage.overrideQuotaForOrigin", {
      origin: new URL(site.url).origin,
      quotaSize: 1,
    });
  },
  blocking: (page) =>
    page.evaluate(() => {
      indexedDB.open = () => {
        throw new DOMException("", "SecurityError");
      };
    }),
};

for (const [cause, fail] of Object.entries(FAILURES)) {
  test(`storage that is ${cause} is reported, and the work goes elsewhere in a file`, async (t) => {
    const page = await open(t);
    await fail(page);
    await upload(page, "Open your spectra", csv("meat.csv", [MEAT_HEADING, ...MEAT]));
    await go(page, "Model");
    await set(page, "Calibration", { Property: "fat" });
    await page.getByText(new RegExp(`not saved on this device.*${cause}`)).waitFor();
    await screenshots(page, "unsaved");
    const file = await downloadPath(t, page, "Save project");

    const elsewhere = await open(t);
    await upload(elsewhere, "Open your spectra", file);
    assert.equal(await figure(elsewhere, "RMSECV"), await figure(page, "RMSECV"));
  });
}

test("one button erases the device, and another tab is told", async (t) => {
  const page = await withMeat(t);
  const other = await secondTab(page, "#/model");
  await goToExport(page);
  assert.notDeepEqual(await storage(page), {});
  await click(page, "Erase everything");
  await click(page, "Erase");
  await other.getByText("erased in another tab").waitFor();
  assert.deepEqual(await storage(page), {});
  assert.deepEqual(await page.evaluate(() => [localStorage.length, sessionStorage.length]), [0, 0]);
  assert.equal(await page.getByRole("button", { name: "Undo" }).count(), 0);
  await reload(page);
  assert.equal(await page.getByText("meat.csv").count(), 0);
});
