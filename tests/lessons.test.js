// Each lesson's claims, in the order in which its text makes them.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  above,
  below,
  between,
  correlation,
  lesson,
  mean,
  peak,
  roughness,
} from "./support/lessons.ts";
import { go } from "./support/page.ts";

/** From a chart of spectra, how closely the colours follow the heights at the best wavelength. */
function sortedness([, ...rows]) {
  const column = (place) => rows.map((row) => Number(row[place]));
  const places = [...rows[0].keys()].slice(2);
  return Math.max(...places.map((place) => Math.abs(correlation(column(1), column(place)))));
}

test("Beer's law: one wavelength works until the others vary", async (t) => {
  const { click, slide, read, chart, series, workbench } = await lesson(t, "beer");
  const [[, ...heading], ...rows] = await chart("The spectra, and their parts");
  const part = (name) =>
    rows
      .find((row) => row[0] === name)
      .slice(1)
      .map(Number);
  const at = (name, wavelength) => part(name)[heading.indexOf(String(wavelength))];
  assert.equal(at("protein", 2180), Math.max(...part("protein")));
  below(at("protein", 1350), 1e-4);
  above(at("starch", 2180), at("protein", 2180));

  const ideal = await read("Error here");
  between(ideal, 0.08, 0.13);
  above(correlation(...(await series("Protein against absorbance"))), 0.99);
  await click("At 1350 nm");
  below(Math.abs(correlation(...(await series("Protein against absorbance")))), 0.25);
  await click("a fifth of the usual");
  above(await read("Error here"), 2 * ideal);
  await click("Let the other constituents vary");
  between((await read("Error here")) / ideal, 8.5, 9.5);
  above(await read("Best single"), 1);
  await slide("Wavelength", 2060);
  above(await read("Error here"), await read("Best single"));
  const together = await read("All together");
  between(together, 0.08, 0.13);
  await workbench();
  between(await read("RMSECV"), together - 0.005, together + 0.005);
});

test("scatter: each correction removes its own part", async (t) => {
  const { page, click, slide, read, chart, workbench } = await lesson(t, "scatter");
  const clean = await read("As shown");
  above(sortedness(await chart("The spectra that the model sees")), 0.99);
  await click("Add some scatter");
  const scattered = await read("As shown");
  above(scattered, 10 * clean);
  below(sortedness(await chart("The spectra that the model sees")), 0.5);
  await click("SNV");
  const snv = await read("As shown");
  between(snv / scattered, 0.2, 0.27);
  await click("MSC");
  between(await read("As shown"), snv - 0.02, snv + 0.02);
  await click("the first derivative");
  between(await read("As shown"), snv + 0.1, scattered - 0.1);
  await click("With both");
  below(await read("As shown"), clean + 0.015);
  await page.getByRole("radio", { name: "SNV" }).check();
  await slide("Scatter", 0.2);
  const tilted = await read("As shown");
  above(tilted, 1.5 * snv);
  await workbench();
  await go(page, "Model");
  between(await read("RMSECV"), tilted - 0.005, tilted + 0.005);
});

test("components: PCA takes the largest pattern, and PLS the useful one", async (t) => {
  const { page, click, slide, read, chart, series, workbench } = await lesson(t, "components");
  const likeness = async (name) => {
    const [, pure] = await series("The pattern that it finds", `Pure ${name}`);
    const [, pattern] = await series("The pattern that it finds", "Pattern");
    return pure.length * mean(pure.map((value, i) => value * pattern[i]));
  };
  above(await likeness("moisture"), 0.9);
  above(await read("Spectra explained"), 70);
  assert.equal(await read("Oil explained"), 1);
  await click("The second");
  assert.equal(await read("Oil explained"), 1);
  const byPca = await read("Spectra explained");
  const before = sortedness(await chart("What is left"));
  await click("with the third");
  above(await read("Oil explained"), 90);
  above(sortedness(await chart("What is left")), Math.max(before, 0.95));

  await click("its first pattern");
  above(await likeness("oil"), 0.95);
  below(await read("Oil explained"), 50);
  await click("With two");
  below(await read("Spectra explained"), byPca);
  above(await read("Oil explained"), 95);

  const errors = {};
  for (const method of ["PCA", "PLS"]) {
    await click(`for ${method}`);
    errors[method] = [];
    for (const count of [1, 2, 3, 4, 5, 6]) {
      await slide("Component", count);
      errors[method].push(await read("RMSECV"));
    }
    assert.equal(errors[method].indexOf(Math.min(...errors[method])), 3);
  }
  assert.equal(errors.PCA[3], errors.PLS[3]);
  for (const early of [0, 1, 2]) below(errors.PLS[early], errors.PCA[early]);
  await click("a fifth");
  await page.getByText("Like no one constituent").waitFor();
  assert.equal(await read("RMSECV"), errors.PLS[4]);
  await workbench();
  between(await read("RMSECV"), errors.PLS[4] - 0.005, errors.PLS[4] + 0.005);
});

test("over-fitting: RMSEC falls while RMSECV turns", async (t) => {
  const { click, slide, read, series, workbench } = await lesson(t, "overfitting");
  const errors = () => Promise.all(["RMSEC", "RMSECV", "RMSEP"].map(read));
  const best = async () => {
    const [counts, curve] = await series("Error against components", "RMSECV");
    return peak([counts, curve.map((error) => -error)]);
  };
  for (const error of await errors()) above(error, 1);
  await click("until there are four");
  for (const error of await errors()) below(error, 0.45);
  const [tested, smooth] = [await read("RMSEP"), roughness((await series("Coefficients"))[1])];
  await click("With 20");
  assert.equal(await read("RMSEC"), 0);
  const overfitted = await read("RMSEP");
  above(overfitted, 1.4 * tested);
  above(roughness((await series("Coefficients"))[1]), 5 * smooth);
  const [, fitted] = await series("Error against components", "RMSEC");
  assert.deepEqual(
    fitted,
    fitted.toSorted((a, b) => b - a),
  );
  assert.equal(await best(), 4);
  for (const count of [3, 5, 6, 10]) {
    await slide("Components", count);
    assert.ok((await read("RMSEP")) >= tested, `${count} components beat four`);
  }

  await click("With 200 samples");
  const softened = await read("RMSEP");
  between(softened, tested, overfitted - 0.1);
  assert.equal(await best(), 4);
  await workbench();
  between(await read("RMSEP"), softened - 0.005, softened + 0.005);
});

test("fooling: leaks find a model in noise, and the workbench does not", async (t) => {
  const { click, slide, read, workbench } = await lesson(t, "fooling");
  const careless = async () => {
    below(await read("Honest R²"), 0);
    return read("Careless R²");
  };
  below(await careless(), 0);
  await slide("Scans", 2);
  above(await careless(), 0.5);
  await click("Keep the best 20");
  above(await careless(), 0.6);
  await click("Five");
  const few = await careless();
  await click("The 100");
  above(await careless(), few + 0.3);
  await click("Scan each sample three times");
  above(await careless(), 0.9);
  await workbench();
  below(await read("R²"), 0);
});

test("outliers: water moves T², and plastic moves Q", async (t) => {
  const { page, click, slide, read, series, workbench } = await lesson(t, "outliers");
  const beyond = async () => [(await read("T² ÷ limit")) > 1, (await read("Q ÷ limit")) > 1];
  const leftover = async () => Math.max(...(await series("What is left over"))[1].map(Math.abs));
  assert.deepEqual(await beyond(), [false, false]);
  between(await read("Prediction error"), -0.1, 0.1);
  await click("Soak the sample");
  assert.deepEqual(await beyond(), [true, false]);
  below(await leftover(), 0.005);
  between(await read("Prediction error"), -0.1, 0.1);
  await click("add some plastic");
  assert.deepEqual(await beyond(), [false, true]);
  assert.equal(peak(await series("What is left over")), 1680);
  above(await read("Prediction error"), 1);
  await click("0.2 %");
  assert.deepEqual(await beyond(), [false, true]);
  await click("of water");
  assert.deepEqual(await beyond(), [false, false]);
  await slide("Added plastic", 0.5);
  await page.getByText("The new sample is an outlier").waitFor();
  await workbench();
  assert.match(page.url(), /outliers=3/);
});

test("collinearity: twins swing, and MCC's team holds still", async (t) => {
  const { click, slide, read, series, workbench } = await lesson(t, "collinearity");
  const coefficients = async () => {
    const [wavelengths, values] = await series("Coefficients");
    return Object.groupBy(values, (_, i) => wavelengths[i]);
  };
  const twins = await coefficients();
  assert.deepEqual(Object.keys(twins), ["2180", "2190"]);
  above(await read("Correlation"), 0.99);
  for (const values of Object.values(twins)) {
    assert.equal(values.length, 20);
    above(Math.max(...values) - Math.min(...values), 200);
    below(Math.max(...values) * Math.min(...values), 0);
  }
  const [error, swing] = [await read("RMSEP"), await read("Swing")];
  await click("MCC");
  const team = await coefficients();
  assert.deepEqual(Object.keys(team), ["1790", "2180"]);
  below(Math.max(...team[1790]), 0);
  below(await read("Swing"), swing / 10);
  const two = await read("RMSEP");
  below(two, error / 2);
  await click("Six of them");
  above(await read("RMSEP"), 2 * two);
  above(await read("Correlation"), 0.95);
  await click("MCC’s six");
  below(await read("RMSEP"), two);
  await slide("Wavelengths", 2);
  await workbench();
  between(await read("RMSEP"), two - 0.005, two + 0.005);
});

test("splines: enough of them beat the data, and so does enough penalty", async (t) => {
  const { click, slide, read, series, workbench } = await lesson(t, "splines");
  above(await read("From the truth"), 3);
  await click("Forty");
  const best = await read("From the truth");
  between(best, 0.45, 0.55);
  await click("With 130");
  below(await read("From the data"), 0.3);
  above(await read("From the truth"), 1.5 * best);

  const plain = await read("RMSEP");
  await click("At 10 000");
  above(await read("RMSEP"), plain);
  await click("With a penalty of 10");
  const [, jagged] = await series("The coefficients for protein", "Plain PLS");
  const smooth = await series("The coefficients for protein", "Penalised");
  below(roughness(smooth[1]), roughness(jagged) / 5);
  between(peak(smooth), 2160, 2200);
  below(await read("RMSEP"), 0.8 * plain);
  await slide("Penalty", 2);
  const stiffer = await read("RMSEP");
  below(
    roughness((await series("The coefficients for protein", "Penalised"))[1]),
    roughness(smooth[1]),
  );
  await workbench();
  between(await read("RMSEP"), stiffer - 0.005, stiffer + 0.005);
});

test("instruments: CTAI scales, turns and lifts the secondary into place", async (t) => {
  const { page, click, slide, read, chart, series, workbench } = await lesson(t, "instruments");
  /** How much the two clouds' lines differ. They are the chart's series without a name. */
  const apart = async () => {
    const ends = (await chart("The two clouds")).filter(([name]) => name === "");
    const [a, b] = [ends.slice(0, 2), ends.slice(2)].map(([[, x0, y0], [, x1, y1]]) => {
      const slope = (y1 - y0) / (x1 - x0);
      return { slope, height: y0 - slope * x0 };
    });
    return { slope: Math.abs(a.slope - b.slope), height: Math.abs(a.height - b.height) };
  };
  const primary = await read("Primary");
  below(await read("Secondary"), 1.5 * primary);
  await click("a real one");
  const uncorrected = await read("Secondary");
  above(uncorrected, 10 * primary);
  const [predicted, reference] = await series("Predictions");
  above(Math.abs(mean(predicted) - mean(reference)), 0.9 * uncorrected);

  await click("Scale");
  for (const values of await series("The two clouds", "Secondary")) {
    between(Math.min(...values), -1e-9, 1e-9);
    between(Math.max(...values), 1 - 1e-9, 1 + 1e-9);
  }
  const scaled = await read("Secondary");
  above((await apart()).slope, 0.05);
  await click("Turn");
  below((await apart()).slope, 1e-9);
  between((await apart()).height, 0.001, 0.01);
  await slide("CTAI step", 3);
  below((await apart()).height, 1e-9);
  const corrected = await read("Secondary");
  below(corrected, uncorrected / 5);
  above(uncorrected - scaled, 0.8 * (uncorrected - corrected));
  await workbench();
  await page.getByText("secondary instrument").first().waitFor();
});
