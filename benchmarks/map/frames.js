// Runs a simulated crowd with `--ui`, opens the map in Chromium, and times its frames: left alone, and while it is dragged.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFile, mkdtemp, rm } from "node:fs/promises";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { chromium } from "playwright-core";

const USAGE = "usage: benchmarks/run-map [--objects 10000] [--seconds 10] [--screenshot FILE]";
const WARM_UP_MILLIS = 10_000;
const VIEWPORT = { width: 1440, height: 900 };

const { values: options } = parseArgs({
  options: {
    objects: { type: "string", default: "10000" },
    seconds: { type: "string", default: "10" },
    screenshot: { type: "string" },
    help: { type: "boolean" },
  },
});
const [objects, seconds] = [Number(options.objects), Number(options.seconds)];
if (options.help || !(objects >= 1 && seconds > 0)) {
  console.log(USAGE);
  process.exit(options.help ? 0 : 2);
}

/** Runs in the page. A frame counts only if the objects were drawn in it, which puts their pixels on the canvas. */
function instrument() {
  const seen = (globalThis.seen = { draws: [], updates: 0 });
  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (...given) {
    seen.draws.push(performance.now());
    drawImage.apply(this, given);
  };
  const { parse } = JSON;
  JSON.parse = (text) => {
    const value = parse(text);
    if (value?.removed) seen.updates += value.features.length;
    return value;
  };
}

/** Gives the studio's link, and shows whatever else the run says. */
function linkOf(run) {
  return new Promise((resolve, reject) => {
    run.once("exit", () => reject(new Error("the run has ended")));
    createInterface({ input: run.stderr }).on("line", (line) => {
      const link = line.match(/http:\S+token=[\w-]+/);
      if (link) resolve(link[0]);
      else console.error(line);
    });
  });
}

async function measure(page, name, act) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const cpuMillis = async () =>
    1000 * (await devtools.send("Performance.getMetrics")).metrics.find((each) => each.name === "ThreadTime").value;
  const cpuBefore = await cpuMillis();
  await page.evaluate(() => Object.assign(globalThis.seen, { draws: [], updates: 0, since: performance.now() }));
  await act(Date.now() + 1000 * seconds);
  const { draws, updates, millis } = await page.evaluate(() => ({
    ...globalThis.seen,
    millis: performance.now() - globalThis.seen.since,
  }));
  const cpu = `${(((await cpuMillis()) - cpuBefore) / draws.length).toFixed(1)} ms`;
  const gaps = draws
    .slice(1)
    .map((time, i) => time - draws[i])
    .sort((a, b) => a - b);
  const at = (share) => `${gaps[Math.round(share * (gaps.length - 1))].toFixed(1)} ms`;
  const rate = (count) => Math.round((1000 * count) / millis).toLocaleString("en");
  console.log(`| ${[name, rate(updates), rate(draws.length), ...[0.5, 0.95, 0.99, 1].map(at), cpu].join(" | ")} |`);
}

async function drag(page, until) {
  const [x, y] = [VIEWPORT.width / 2, VIEWPORT.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  while (Date.now() < until)
    await page.mouse.move(x + 50 * Math.sin(Date.now() / 300), y + 50 * Math.cos(Date.now() / 300));
  await page.mouse.up();
}

const folder = await mkdtemp(join(tmpdir(), "tracklight-map-"));
const model = join(folder, "crowd.streaming");
await copyFile(new URL("crowd.streaming", import.meta.url), model);
const launcher = fileURLToPath(new URL("../../tracklight", import.meta.url));
const run = spawn(launcher, ["run", model, "--ui", "--port", "0", "--set", `OBJECTS=${objects}`], {
  stdio: ["ignore", "ignore", "pipe"],
});
const ended = once(run, "exit");
let browser;
try {
  const link = await linkOf(run);
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
  const page = await browser.newPage({ viewport: VIEWPORT, locale: "en" });
  await page.addInitScript(instrument);
  await page.goto(`${link}#/map`);
  await page.getByText(`${objects.toLocaleString("en")} object`).waitFor();
  await page.waitForTimeout(WARM_UP_MILLIS);

  console.log(
    `${objects.toLocaleString("en")} objects with trails, each reporting once a second, at ${VIEWPORT.width} x ${VIEWPORT.height}.`,
  );
  console.log(
    `Chromium ${browser.version()} with no GPU shares ${availableParallelism()} cores (${cpus()[0].model}) with the run and the studio.\n`,
  );
  console.log(
    "| Map | Updates a second | Frames a second | Median frame | 95% | 99% | Longest | Main thread's CPU a frame |",
  );
  console.log("| --- | --- | --- | --- | --- | --- | --- | --- |");
  await measure(page, "left alone", (until) => page.waitForTimeout(until - Date.now()));
  await measure(page, "dragged", (until) => drag(page, until));
  if (options.screenshot) await page.screenshot({ path: options.screenshot });
} finally {
  await browser?.close();
  run.kill();
  await ended;
  await rm(folder, { recursive: true });
}
