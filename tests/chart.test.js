import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { figure, go, open, openExample, PHONE, settled, upload } from "./support/page.ts";

const MARKUP = "<img src=x>&";

/** Twelve level spectra, each at the height of its row number, but for a slight ripple. */
function steps() {
  const wavelengths = Array.from({ length: 41 }, (_, i) => 1000 + 10 * i);
  const ids = ["=1+1", MARKUP, ..."cdefghijkl"];
  const rows = ids.map((id, row) => [
    id,
    10 + row,
    ...wavelengths.map((_, i) => row + 1 + ((i * (row + 1)) % 7) / 1000),
  ]);
  const text = [["sample", MARKUP, ...wavelengths], ...rows].join("\n");
  return { name: "steps.csv", text };
}

function chart(page, title) {
  const root = page.getByRole("figure", { name: title, exact: true });
  const stage = root.getByRole("application");
  const [data, overlay] = [0, 1].map((layer) => stage.locator("canvas").nth(layer));
  return {
    root,
    stage,
    data,
    overlay,
    reset: root.getByRole("button", { name: "Reset zoom" }),
    async read() {
      await settled(page);
      return (await root.locator(".chart-readout").innerText()).split("\n");
    },
    async press(...keys) {
      for (const key of keys) await stage.press(key);
    },
    /** The place on the page at some shares of the chart's width and height. */
    async at(across, down) {
      const box = await stage.boundingBox();
      return [box.x + across * box.width, box.y + down * box.height];
    },
    async save(format) {
      await root.getByRole("button", { name: "Export chart" }).click();
      const started = page.waitForEvent("download");
      await root.getByRole("button", { name: format }).click();
      const file = await started;
      return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
    },
  };
}

const picture = (canvas) => canvas.evaluate((element) => element.toDataURL());

const isInked = (canvas) =>
  canvas.evaluate((element) => {
    const { width, height } = element;
    return (
      width > 0 && element.getContext("2d").getImageData(0, 0, width, height).data.some(Boolean)
    );
  });

async function openSteps(t, options) {
  const page = await open(t, "", options);
  await upload(page, "Open your spectra", steps());
  return [page, chart(page, "Spectra")];
}

test("keys read out the file's own values, as text", async (t) => {
  const [, spectra] = await openSteps(t);
  assert.match(await spectra.stage.getAttribute("aria-label"), /12 lines from 1000 to 1400/);
  await spectra.press("ArrowRight", "ArrowRight", "ArrowUp");
  const expected = [MARKUP, "Wavelength (nm)", "1010", "Signal", "2.002", MARKUP, "11"];
  assert.deepEqual(await spectra.read(), expected);
  await spectra.press("End");
  assert.equal((await spectra.read())[2], "1400");
});

test("hovering reads out the nearest spectrum, and leaves the data layer alone", async (t) => {
  const [page, spectra] = await openSteps(t);
  await page.evaluate(() => document.fonts.ready);
  await settled(page);
  await spectra.data.evaluate((canvas) => {
    canvas.getContext("2d").beginPath = () => {
      throw new Error("the data were redrawn");
    };
  });
  await page.mouse.move(...(await spectra.at(0.5, 0.25)));
  const upper = await spectra.read();
  await page.mouse.move(...(await spectra.at(0.9, 0.7)));
  const lower = await spectra.read();
  assert.ok(Number(lower[2]) > Number(upper[2]) + 100, `${upper} and ${lower}`);
  assert.ok(Number(upper[4]) > Number(lower[4]) + 5, `${upper} and ${lower}`);
  assert.ok(await isInked(spectra.overlay));

  await page.mouse.move(0, 0);
  assert.deepEqual(await spectra.read(), [""]);
  assert.ok(!(await isInked(spectra.overlay)));
});

test("a drag zooms without clicking, and the zoom can be undone", async (t) => {
  const [page, spectra] = await openSteps(t);
  const wavelengthAt = async (across) => {
    await page.mouse.move(...(await spectra.at(across, 0.5)));
    return Number((await spectra.read())[2]);
  };
  const from = await wavelengthAt(0.4);
  await page.mouse.down();
  await page.mouse.move(...(await spectra.at(0.6, 0.5)), { steps: 3 });
  await page.mouse.up();
  assert.ok(Math.abs((await wavelengthAt(0.08)) - from) <= 10);
  assert.equal(await page.locator("tr.lit").count(), 0);

  await spectra.reset.click();
  assert.equal(await wavelengthAt(0.4), from);
  await spectra.press("+");
  await spectra.reset.waitFor();
  await spectra.press("Escape");
  await spectra.reset.waitFor({ state: "detached" });
});

test("a finger scrolls the page, and zooms only sideways", async (t) => {
  const [page, spectra] = await openSteps(t, { viewport: PHONE, hasTouch: true, isMobile: true });
  const session = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const swipe = async (right, down) => {
    await spectra.stage.scrollIntoViewIfNeeded();
    const [x, y] = await spectra.at(0.4, 0.6);
    const before = await page.evaluate(() => scrollY);
    await touch("touchStart", [{ x, y }]);
    for (const share of [0.25, 0.5, 0.75, 1]) {
      await touch("touchMove", [{ x: x + share * right, y: y + share * down }]);
    }
    await touch("touchEnd", []);
    await settled(page);
    return (await page.evaluate(() => scrollY)) - before;
  };
  assert.equal(await swipe(100, 0), 0);
  await spectra.reset.click();
  assert.ok((await swipe(0, -100)) > 40);
  assert.equal(await spectra.reset.count(), 0);
});

test("a clicked sample lights up elsewhere, and a clicked count is chosen", async (t) => {
  const page = await open(t);
  await openExample(page, "Oil in corn");
  const [agreement, residuals] = ["Reference against predicted", "Residuals"].map((title) =>
    chart(page, title),
  );
  assert.ok(!(await isInked(residuals.overlay)));
  await agreement.press("ArrowRight", "Enter");
  const [, id] = (await agreement.read())[0].match(/^Sample (\d+)/);
  assert.ok(await isInked(residuals.overlay));
  assert.equal(await page.locator("tr.lit td").first().innerText(), id);

  const curve = chart(page, "Error against components");
  await page.mouse.move(...(await curve.at(0.5, 0.5)));
  const [, count] = await curve.read();
  assert.notEqual(await figure(page, "Components"), count);
  await page.mouse.click(...(await curve.at(0.5, 0.5)));
  await settled(page);
  assert.equal(await figure(page, "Components"), count);
});

test("a chart follows the screen's density, its own size and the theme", async (t) => {
  const [page, spectra] = await openSteps(t, { deviceScaleFactor: 2 });
  for (const width of [1440, 500]) {
    await page.setViewportSize({ width, height: 900 });
    await settled(page);
    const density = await spectra.data.evaluate((canvas) => canvas.width / canvas.clientWidth);
    assert.equal(density, 2);
  }
  const light = await picture(spectra.data);
  await page.emulateMedia({ colorScheme: "dark" });
  await settled(page);
  assert.notEqual(await picture(spectra.data), light);
  await go(page, "Preprocess");
  assert.ok(await isInked(chart(page, "Before").data));
});

test("exports hold the data, and the user's text as text", async (t) => {
  const [page, spectra] = await openSteps(t);
  const csv = await spectra.save("CSV");
  assert.equal(csv.name, "spectra.csv");
  const safe = steps().text.replace("=1+1", "'=1+1").replaceAll("\n", "\r\n");
  assert.equal(csv.bytes.toString(), `\ufeff${safe}\r\n`);

  const drawn = await page.evaluate((text) => {
    const svg = new DOMParser().parseFromString(text, "image/svg+xml");
    const texts = [...svg.querySelectorAll("text")].map((node) => node.textContent.trim());
    return { texts, faults: svg.querySelectorAll("parsererror, img").length };
  }, (await spectra.save("SVG")).bytes.toString());
  assert.equal(drawn.faults, 0);
  for (const text of ["Spectra", "Wavelength (nm)", "1200", MARKUP]) {
    assert.ok(drawn.texts.includes(text), text);
  }
});

test("a PNG has its lines where the SVG has", async (t) => {
  const [page, spectra] = await openSteps(t);
  const [png, svg] = [(await spectra.save("PNG")).bytes, (await spectra.save("SVG")).bytes];
  assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [2160, 1380]);

  const addresses = [
    `data:image/png;base64,${png.toString("base64")}`,
    `data:image/svg+xml;base64,${svg.toString("base64")}`,
  ];
  const { both, either, clear } = await page.evaluate(async (addresses) => {
    const pixels = async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      const context = new OffscreenCanvas(2160, 1380).getContext("2d");
      context.drawImage(image, 0, 0, 2160, 1380);
      return context.getImageData(0, 0, 2160, 1380).data;
    };
    const [png, svg] = await Promise.all(addresses.map(pixels));
    const counts = { both: 0, either: 0, clear: 0 };
    for (let red = 0; red < png.length; red += 4) {
      // Text and grids are grey.
      const [a, b] = [png, svg].map((data) => Math.abs(data[red] - data[red + 2]) > 30);
      counts.both += a && b;
      counts.either += a || b;
      counts.clear += png[red + 3] < 255;
    }
    return counts;
  }, addresses);
  assert.ok(both > 0.9 * either && both > 10_000, `${both} of ${either}`);
  assert.equal(clear, 0);
});

test("a table written in several parts is whole", async (t) => {
  const page = await open(t);
  await openExample(page, "Oil in corn");
  await go(page, "Data");
  const text = (await chart(page, "Spectra").save("CSV")).bytes.toString();
  const rows = text.trimEnd().split("\r\n");
  assert.equal(rows.length, 81);
  assert.ok(rows.every((row) => row.split(",").length === 702));
  assert.equal(text.lastIndexOf("\ufeff"), 0);
});

test("a score plot that is coloured by a label has one ellipse", async (t) => {
  const rows = steps().text.split("\n");
  const farm = (row) => (row === 0 ? "farm" : ["north", "south", "west"][row % 3]);
  const text = rows.map((cells, row) => cells.replace(",", `,${farm(row)},`)).join("\n");
  const page = await open(t);
  await upload(page, "Open your spectra", { name: "farms.csv", text });
  await page.getByLabel("Colour by", { exact: true }).selectOption("farm");
  await settled(page);
  const svg = (await chart(page, "Scores").save("SVG")).bytes.toString();
  assert.match(svg, /north.*south|south.*north/s);
  // The grid and the axes are faint, so the solid lines are the dashes.
  const dashes = [...svg.matchAll(/<polyline[^>]* opacity="1"[^>]* points="([^"]*)"/g)];
  const points = dashes.flatMap(([, text]) => text.trim().split(" "));
  const [xs, ys] = [0, 1].map((axis) => {
    const values = points.map((point) => Number(point.split(",")[axis]));
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return values.map((value) => (2 * value - low - high) / (high - low));
  });
  assert.ok(xs.length > 50 && xs.every((x, i) => Math.abs(Math.hypot(x, ys[i]) - 1) < 0.03));
});
