"use strict";

const shownErrors = 10;
const openErrors = 3;
const shownExamples = 4;

/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
const all = (selector, root = document) => [...root.querySelectorAll(selector)].map((e) => /** @type {HTMLElement} */ (e));
/** @type {(selector: string, root?: ParentNode) => HTMLElement} */
const one = (selector, root = document) => /** @type {HTMLElement} */ (root.querySelector(selector));

const pages = all(".page");
const findings = all(".finding");
const chooser = /** @type {HTMLSelectElement} */ (one("#chooser"));
const hints = /** @type {HTMLInputElement} */ (one("#hints"));
let everyError = false;

/** Each choice has a key of its own, so that two open reports never undo each other's.
 * @type {(finding: HTMLElement) => string} */
const keyOf = (finding) => `tensaku.dismissed.1.${finding.dataset.id}`;
const hintsKey = `tensaku.hints.1.${location.pathname}`;

/** @type {(use: (storage: Storage) => void) => void} */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    one("#unsaved").hidden = false;
  }
}

function recall() {
  withStorage((storage) => {
    for (const finding of findings) {
      const choice = storage.getItem(keyOf(finding));
      if (choice !== null) finding.classList.toggle("dismissed", choice === "true");
    }
    hints.checked = hints.disabled || storage.getItem(hintsKey) === "true";
  });
  document.body.classList.toggle("hints", hints.checked);
  recount();
}

function recount() {
  /** @type {Map<string | undefined, {findings: number, learners: Set<string | null>}>} */
  const tallies = new Map();
  const standing = new Set();
  for (const page of pages) {
    const kept = all(".finding:not(.dismissed)", page);
    one(`#count-${page.id}`).textContent = String(kept.length);
    for (const finding of kept) {
      const tally = tallies.get(finding.dataset.kind) ?? { findings: 0, learners: new Set() };
      tally.findings++;
      tally.learners.add(one("h1", page).textContent);
      tallies.set(finding.dataset.kind, tally);
      standing.add(finding.dataset.id);
    }
  }
  one("#total").textContent = String(standing.size);
  one("#dismissed").textContent = String(findings.length - standing.size);
  one("#no-errors").hidden = standing.size > 0;
  one("#more").hidden = everyError || tallies.size <= shownErrors;

  const rows = all(".error").map((row) => ({ row, ...(tallies.get(row.dataset.kind) ?? { findings: 0, learners: new Set() }) }));
  rows.sort((a, b) => b.findings - a.findings || b.learners.size - a.learners.size);
  rows.forEach(({ row, findings, learners }, rank) => {
    row.hidden = findings === 0 || (rank >= shownErrors && !everyError);
    one(".bar", row).style.width = `${(100 * findings) / Math.max(1, rows[0].findings)}%`;
    const wording = one("#counts").dataset[learners.size === 1 ? "single" : "many"] ?? "";
    one(".count", row).textContent = wording.replace("{findings}", String(findings)).replace("{learners}", String(learners.size));
    const shown = new Set();
    for (const example of all("li", row)) {
      example.hidden = !standing.has(example.dataset.of) || shown.has(example.textContent) || shown.size >= shownExamples;
      if (!example.hidden) shown.add(example.textContent);
    }
    one("#chart").append(row);
  });
}

function show() {
  const current = pages.find((page) => `#${page.id}` === location.hash) ?? one("#class");
  for (const section of all("main > section")) section.hidden = section !== current;
  document.body.classList.toggle("on-page", current.id !== "class");
  chooser.value = current.id;
  scrollTo(0, 0);
}

/** @type {(step: number) => void} */
function turn(step) {
  location.hash = chooser.options[(chooser.selectedIndex + step + chooser.length) % chooser.length].value;
}

/** @type {(name: string, type: string, content: string) => void} */
function download(name, type, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
}

/** Saves a file that holds one learner's page and nothing hidden: no other work, no dismissed finding, no withheld fix.
 * @type {(page: HTMLElement) => void} */
function save(page) {
  const copy = /** @type {HTMLElement} */ (page.cloneNode(true));
  copy.hidden = false;
  for (const finding of all(".dismissed", copy)) finding.replaceWith(one("mark", finding).textContent ?? "");
  for (const part of all(`.teacher, ${hints.checked ? ".fix" : ".hint"}`, copy)) part.remove();
  const learner = one("h1", page).textContent ?? "";
  const file = document.implementation.createHTMLDocument(learner);
  file.documentElement.lang = document.documentElement.lang;
  file.head.prepend(...all("meta, style", document.head).map((e) => e.cloneNode(true)));
  file.body.classList.toggle("hints", hints.checked);
  file.body.appendChild(file.createElement("main")).append(copy);
  download(`${learner}.html`, "text/html", `<!doctype html>\n${file.documentElement.outerHTML}`);
}

for (const finding of findings) {
  one("button", finding).onclick = () => {
    const dismissed = finding.classList.toggle("dismissed");
    withStorage((storage) => storage.setItem(keyOf(finding), String(dismissed)));
    recount();
  };
}
hints.onchange = () => {
  document.body.classList.toggle("hints", hints.checked);
  withStorage((storage) => storage.setItem(hintsKey, String(hints.checked)));
};
chooser.onchange = () => turn(0);
one("#previous").onclick = () => turn(-1);
one("#next").onclick = () => turn(1);
one("#more").onclick = () => {
  everyError = true;
  recount();
};
one("#print").onclick = () => print();
one("#print-all").onclick = () => {
  for (const section of all("main > section")) section.hidden = section.id === "class";
  print();
};
one("#save").onclick = () => save(one(`#${chooser.value}`));
one("#save-all").onclick = async () => {
  for (const page of pages) {
    save(page);
    // Browsers drop downloads that come faster than ten a second.
    await new Promise((resolve) => setTimeout(resolve, 150));
  }
};
one("#save-list").onclick = () => {
  const lines = ["tensaku dismissed 1", ...all(".finding.dismissed").map((finding) => finding.dataset.id)];
  download(document.body.dataset.list ?? "", "text/plain", `${lines.join("\n")}\n`);
};
addEventListener("afterprint", show);
addEventListener("hashchange", show);
addEventListener("storage", recall);

recall();
show();
for (const row of all(".error").slice(0, openErrors)) row.setAttribute("open", "");
