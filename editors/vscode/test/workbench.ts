import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium, type Locator, type Page } from "playwright-core";

const plainSettings = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.editor.enablePreview": false,
  "chat.disableAIFeatures": true,
  "breadcrumbs.enabled": false,
  "editor.minimap.enabled": false,
};

function required(variable: string): string {
  const value = process.env[variable];
  if (!value) {
    throw new Error(`${variable} is not set. Run this test with: go test ./editors -run VSCode`);
  }
  return value;
}

async function listeningAddress(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface({ input: output })) {
    const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
    if (address) {
      return address;
    }
  }
  throw new Error("code-server did not start");
}

/** A new VS Code with only the packed extension installed, seen through a browser. */
export class Workbench {
  private readonly root = mkdtempSync(join(tmpdir(), "vscode"));
  private readonly folder = join(this.root, "作文 (a+b)");
  private readonly closers: (() => Promise<unknown>)[] = [];
  page!: Page;

  async start(files: Record<string, string>): Promise<void> {
    mkdirSync(this.folder);
    for (const [name, text] of Object.entries(files)) {
      writeFileSync(join(this.folder, name), text);
    }
    mkdirSync(join(this.root, "Machine"));
    this.configure({});
    mkdirSync(join(this.root, "User"));
    writeFileSync(join(this.root, "User", "settings.json"), JSON.stringify(plainSettings));
    const options = ["--user-data-dir", this.root, "--extensions-dir", join(this.root, "extensions")];
    const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };
    execFileSync("code-server", [...options, "--install-extension", required("TENSAKU_VSIX")], { env });

    const offline = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];
    const server = spawn("code-server", [...options, ...offline, "--auth", "none", "--bind-addr", "127.0.0.1:0"], {
      env,
      stdio: ["ignore", "pipe", "inherit"],
      detached: true,
    });
    const exited = once(server, "exit");
    this.closers.push(() => {
      // The whole group, so that the extension host and tensaku go too.
      if (server.pid && server.exitCode === null) {
        process.kill(-server.pid);
      }
      return exited;
    });
    const address = await listeningAddress(server.stdout);
    server.stdout.resume();

    const browser = await chromium.launch({ executablePath: required("TENSAKU_BROWSER"), args: ["--disable-gpu", "--disable-quic"] });
    this.closers.unshift(() => browser.close());
    this.page = await browser.newPage({ viewport: { width: 960, height: 480 } });
    this.page.setDefaultTimeout(90_000);
    await this.page.route((url) => url.hostname !== "127.0.0.1", (route) => route.abort());
    await this.page.goto(`${address}/?folder=${encodeURIComponent(this.folder)}`);
  }

  async close(): Promise<void> {
    for (const close of this.closers) {
      await close();
    }
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Replaces the machine's settings. code-server watches their file, but not that of the user's. */
  configure(settings: Record<string, unknown>): void {
    writeFileSync(join(this.root, "Machine", "settings.json"), JSON.stringify(settings));
  }

  async open(file: string): Promise<void> {
    await this.page.locator(".explorer-item", { hasText: file }).click();
    await this.page.locator(".tab.active", { hasText: file }).waitFor();
  }

  async run(command: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${command}`);
    await this.page.locator(".quick-input-list").getByText(command, { exact: true }).first().click();
  }

  /**
   * Presses Ctrl+. and returns the menu's text. On a busy machine one of VS
   * Code's own late requests can replace the writer's, so it presses again.
   */
  async openQuickFixes(): Promise<string> {
    const [menu, refusal] = [this.page.locator(".action-widget").first(), this.page.locator(".monaco-editor-overlaymessage")];
    for (let tries = 0; tries < 4; tries++) {
      await this.page.keyboard.press("Control+.");
      await menu.or(refusal).first().waitFor();
      if (await menu.isVisible()) {
        return menu.innerText();
      }
      await this.page.keyboard.press("Escape");
      await refusal.waitFor({ state: "detached" });
    }
    throw new Error("no code actions are offered");
  }

  line(text: string): Locator {
    return this.page.locator(".view-line", { hasText: text });
  }

  status(text: string | RegExp): Locator {
    return this.page.locator(".statusbar-item", { hasText: text });
  }

  /** Rests the pointer on an element that other layers of the editor cover. */
  async pointAt(element: Locator): Promise<void> {
    await element.waitFor();
    const box = await element.boundingBox();
    await this.page.mouse.move((box?.x ?? 0) + 8, (box?.y ?? 0) + 8, { steps: 3 });
  }

  /** Saves a picture if TENSAKU_SCREENSHOTS names a folder. */
  async screenshot(name: string): Promise<void> {
    if (process.env.TENSAKU_SCREENSHOTS) {
      await this.page.waitForTimeout(500);
      await this.page.screenshot({ path: join(process.env.TENSAKU_SCREENSHOTS, `${name}.png`) });
    }
  }
}
