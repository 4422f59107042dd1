// Uses a report as a teacher would. report_test.go writes the files and runs this.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [extension, executablePath, folder] = process.argv.slice(2);
const { chromium } = createRequire(join(extension, "package.json"))("playwright-core");
const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("request", (request) => request.url().startsWith("file:") || faults.push(request.url()));
  const download = async (button) => {
    const [file] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
    const path = join(folder, file.suggestedFilename());
    await file.saveAs(path);
    return readFileSync(path, "utf8");
  };
  const report = pathToFileURL(join(folder, "report.html")).href;

  await page.goto(report);
  assert.equal(await page.innerText(".error .count"), "3, by 2 learners");
  await page.click("td >> text=Aki");
  await page.click("#p1 .note button");
  await page.reload();
  assert.equal(await page.locator("#p1 .dismissed").count(), 1, "a dismissal survives a reload");
  assert.equal(await page.title(), "class – tensaku", "the essay's script did not run");
  const [mark, note] = [await page.locator("#p1 mark").last().boundingBox(), await page.locator("#p1 .note").last().boundingBox()];
  assert.ok(note.x > mark.x + mark.width, "comments are in the margin");

  await page.emulateMedia({ media: "print" });
  const printed = await page.innerText("body");
  assert.equal(printed.match(/Write “on”/g).length, 1, "a dismissed comment is not printed");
  assert.match(printed, /Only prepositions were checked/);
  assert.doesNotMatch(printed, /Ben|secret|Dismiss/);
  await page.emulateMedia({ media: "screen" });

  await page.check("#hints");
  const saved = await download("#save");
  assert.equal(saved.match(/Which word/g).length, 1);
  assert.doesNotMatch(saved, /Ben|secret|Write “on”|<ins>|<script/);

  await page.click("nav a");
  await download("#save-list");
  assert.equal(await page.innerText(".error .count"), "2, by 2 learners");
  copyFileSync(join(folder, "next.html"), join(folder, "report.html"));
  await page.reload();
  assert.equal(await page.locator("#p2 .dismissed").count(), 1, "a dismissal survives the next run");
  assert.equal(await page.innerText(".error .count"), "1, by 1 learner");
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}
