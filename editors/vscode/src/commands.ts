import * as vscode from "vscode";
import type { Server } from "./server";

const sample = `We discussed about the plan yesterday.
It depends of the weather.
I am looking forward to see you.

明日は早く起きなければなりません。
`;

/** Registers the commands that package.json declares. */
export function registerCommands(server: Server, log: vscode.OutputChannel): vscode.Disposable[] {
  const commands: Record<string, () => unknown> = {
    showMenu,
    openSample,
    fixDocument: () => fixDocument(server),
    rephrase: () => vscode.commands.executeCommand("editor.action.codeAction", { kind: "refactor.rewrite", apply: "never" }),
    openSettings: () => vscode.commands.executeCommand("workbench.action.openSettings", "@ext:tensaku.tensaku"),
    emptyCache: () => server.execute("tensaku.clearCache"),
    showLog: () => {
      log.show();
    },
    restart: () => server.restart(),
  };
  return Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`tensaku.${name}`, run));
}

async function fixDocument(server: Server): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (document) {
    await server.execute("tensaku.fixAll", document.uri.toString());
  }
}

async function openSample(): Promise<void> {
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: "plaintext", content: sample }));
}

async function showMenu(): Promise<void> {
  const choice = await vscode.window.showQuickPick(
    [
      { label: vscode.l10n.t("List the Findings"), command: "workbench.actions.view.problems" },
      { label: vscode.l10n.t("Apply the Surest Fixes"), command: "tensaku.fixDocument" },
      { label: vscode.l10n.t("Rephrase Japanese"), command: "tensaku.rephrase" },
      { label: vscode.l10n.t("Try a Sample"), command: "tensaku.openSample" },
      { label: vscode.l10n.t("Open Settings"), command: "tensaku.openSettings" },
      { label: vscode.l10n.t("Show the Log"), command: "tensaku.showLog" },
      { label: vscode.l10n.t("Restart"), command: "tensaku.restart" },
    ],
    { title: "tensaku" },
  );
  if (choice) {
    await vscode.commands.executeCommand(choice.command);
  }
}
