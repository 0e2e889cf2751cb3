// Times each slider of each lesson, from its move until every chart has been painted again.

import { launch, serveSite } from "../tests/support/site.ts";

const MOVES = 20;

/** Runs in the page. Gives the milliseconds of each move, across the slider's whole range. */
async function sweep(slider: HTMLInputElement, moves: number): Promise<number[]> {
  const nextTask = () => new Promise((done) => setTimeout(done));
  const times = [];
  const [min, max] = [Number(slider.min), Number(slider.max)];
  for (let move = 0; times.length < moves; move++) {
    const before = slider.value;
    slider.value = String(min + ((max - min) * (move % moves)) / (moves - 1));
    if (slider.value === before) continue;
    await new Promise((rested) => setTimeout(rested, 50));
    const start = performance.now();
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    do await nextTask();
    while (document.querySelector('[aria-busy="true"]'));
    await new Promise(requestAnimationFrame);
    await nextTask();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b);
}

const [site, browser] = await Promise.all([serveSite(), launch()]);
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
await page.goto(`${site.url}#/learn`);
const cards = page.getByRole("listitem").getByRole("link");
await cards.first().waitFor();
console.log(`${"lesson and slider".padEnd(40)}median ms  slowest ms`);
for (const href of await cards.evaluateAll((links) =>
  links.map((link) => link.getAttribute("href")),
)) {
  await page.goto(site.url + href);
  const name = href?.split("/").at(-1);
  await page.locator(`.lesson.${name} .chart`).first().waitFor();
  for (const slider of await page.getByRole("slider").all()) {
    const label = await slider.evaluate((input: HTMLInputElement) => input.labels?.[0].textContent);
    const times = await slider.evaluate(sweep, MOVES);
    const figures = [times[MOVES / 2], times[MOVES - 1]].map((ms) => ms.toFixed(0).padStart(11));
    console.log(`${name}: ${label}`.padEnd(38) + figures.join(" "));
  }
}
await browser.close();
site.close();
