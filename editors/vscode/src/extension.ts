import * as vscode from "vscode";
import { registerCommands } from "./commands";
import { Server } from "./server";
import { StatusItem } from "./status";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const status = new StatusItem();
  const log = vscode.window.createOutputChannel("tensaku", { log: true });
  const running = new Server(context, status, log);
  server = running;
  context.subscriptions.push(
    status,
    log,
    ...registerCommands(running, log),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("tensaku.path")) {
        void running.restart();
      } else if (change.affectsConfiguration("tensaku")) {
        void running.reloadSettings();
      }
    }),
  );
  void running.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
