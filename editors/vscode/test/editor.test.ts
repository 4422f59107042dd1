import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { Workbench } from "./workbench";

const japanese = "明日は早く起きなければなりません。";
const code = new Workbench();

before(() =>
  code.start({
    "essay.md": "# My week\n\nWe discussed about the plan on Monday.\n",
    "notes.txt": "It depends of the weather.\n",
    "日記.txt": `${japanese}\n`,
  }),
);
after(() => code.close());
afterEach(async (context) => {
  await code.screenshot(`after ${context.name}`);
  await code.page.keyboard.press("Escape");
});

void test("a mistake gets a squiggle, a lesson and a quick fix", async () => {
  await code.open("essay.md");
  await code.status("tensaku 1").waitFor();
  await code.pointAt(code.page.locator(".squiggly-info"));
  const hover = code.page.locator(".monaco-hover:visible", { hasText: "tensaku" });
  await hover.getByText(/^Quick Fix/).waitFor();
  assert.match(await hover.innerText(), /discuss/);
  await code.screenshot("lesson");

  await hover.getByText(/^Quick Fix/).click();
  await code.page.locator(".action-widget", { hasText: "Ignore" }).waitFor();
  await code.screenshot("quick-fix");
  await code.page.keyboard.press("Enter");
  await code.line("We discussed the plan on Monday.").waitFor();
  await code.status("tensaku 0").waitFor();
});

void test("a right preposition has a hover", async () => {
  await code.line("on Monday").click();
  await code.page.keyboard.press("Control+End");
  await code.page.keyboard.press("ArrowLeft");
  for (let i = 0; i < "n Monday.".length; i++) {
    await code.page.keyboard.press("ArrowLeft");
  }
  await code.run("Show or Focus Hover");
  await code.page.locator(".monaco-hover:visible", { hasText: "Monday" }).waitFor();
});

void test("the quick-fix menu rephrases Japanese", async () => {
  await code.open("日記.txt");
  await code.line(japanese).click({ position: { x: 30, y: 8 } });
  await code.status("tensaku 0").waitFor();
  assert.match(await code.openQuickFixes(), /→/);
  await code.screenshot("japanese");
  await code.page.keyboard.press("Enter");
  await code.line(japanese).waitFor({ state: "detached" });
  await code.line("起き").waitFor();
});

void test("a changed setting takes effect at once, and a command fixes the file", async () => {
  await code.open("notes.txt");
  await code.page.locator(".squiggly-info").waitFor();
  code.configure({ "tensaku.severity": "warning", "tensaku.explain": "ja" });
  await code.pointAt(code.page.locator(".squiggly-warning"));
  await code.page.locator(".monaco-hover:visible", { hasText: /[ぁ-ん]/ }).waitFor();
  await code.screenshot("lesson-ja");
  await code.run("tensaku: Apply the Surest Fixes");
  await code.line("It depends on the weather.").waitFor();
});

void test("a server that cannot start says why and what to do", async () => {
  code.configure({ "tensaku.path": "/no/tensaku" });
  const message = /There is no program at \/no\/tensaku\. Correct the setting/;
  await code.page.locator(".notification-toast", { hasText: message }).waitFor();
  await code.status("tensaku").locator(".codicon-error").waitFor();
});

void test("it recovers, and checks the sample, which has no file", async () => {
  code.configure({});
  await code.status(/tensaku \d/).waitFor();
  await code.run("tensaku: Try a Sample");
  await code.status(/tensaku [2-9]/).waitFor();
});
