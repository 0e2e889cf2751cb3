import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { goToExport } from "./support/field.ts";
import { example, figure, go, open, openExample, settled, upload } from "./support/page.ts";

async function violations(page) {
  await page.evaluate(axe.source);
  const found = await page.evaluate(async () => (await window.axe.run()).violations);
  return found.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no fault in any view, in the ${colorScheme} theme`, async (t) => {
    const page = await open(t, "", { colorScheme });
    assert.deepEqual(await violations(page), []);
    await openExample(page, "Fat in meat");
    await go(page, "Predict");
    await upload(page, "Open new spectra", example("tecator.csv"));
    for (const view of ["Data", "Preprocess", "Wavelengths", "Model", "Predict"]) {
      await go(page, view);
      assert.deepEqual(await violations(page), [], view);
    }
    await page.evaluate(() => window.location.assign("#/"));
    await openExample(page, "Corn on two instruments");
    assert.deepEqual(await violations(page), [], "Transfer");
    await goToExport(page);
    assert.deepEqual(await violations(page), [], "Export");
    await page.getByRole("button", { name: "Add to this device’s checker" }).click();
    await upload(page, "Check samples", example("corn-mp6.csv"));
    for (const view of ["Check", "Log", "Models"]) {
      await go(page, view);
      assert.deepEqual(await violations(page), [], view);
    }
  });
}

test("the keyboard alone opens an example, asks for help and changes a setting", async (t) => {
  const page = await open(t);
  const tabTo = async (target) => {
    for (let presses = 0; presses < 60; presses++) {
      await page.keyboard.press("Tab");
      if (await target.evaluate((element) => element === document.activeElement)) return;
    }
    assert.fail(`Tab never reaches ${target}`);
  };
  await tabTo(page.getByRole("button", { name: "Oil in corn" }));
  await page.keyboard.press("Enter");
  await page.getByRole("group", { name: "RMSEP" }).waitFor();

  await tabTo(page.getByRole("button", { name: "Explain Most components" }));
  await page.keyboard.press("Enter");
  await page.getByText("Every count of components").waitFor();
  await page.keyboard.press("Escape");
  await tabTo(page.getByLabel("Most components", { exact: true }));
  await page.keyboard.type("4");
  await settled(page);
  assert.equal(await figure(page, "Components"), "4");
});
