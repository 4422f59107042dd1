import * as vscode from "vscode";

/** The server's `tensaku/status` notification. */
export interface DocumentStatus {
  uri: string;
  state: "checking" | "ready" | "off";
  findings: number;
}

/** The status bar item: what tensaku makes of the active document. */
export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right);
  private readonly documents = new Map<string, DocumentStatus>();
  private readonly subscriptions: vscode.Disposable;
  private server: "starting" | "running" | { failure: string } = "starting";

  constructor() {
    this.item.name = "tensaku";
    this.item.command = "tensaku.showMenu";
    this.subscriptions = vscode.Disposable.from(
      this.item,
      vscode.window.onDidChangeActiveTextEditor(() => {
        this.render();
      }),
      vscode.workspace.onDidCloseTextDocument((document) => this.documents.delete(document.uri.toString())),
    );
  }

  starting(): void {
    this.documents.clear();
    this.server = "starting";
    this.render();
  }

  started(): void {
    this.server = "running";
    this.render();
  }

  failed(failure: string): void {
    this.server = { failure };
    this.render();
  }

  update(status: DocumentStatus): void {
    this.documents.set(vscode.Uri.parse(status.uri).toString(), status);
    this.render();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private render(): void {
    const document = this.documents.get(vscode.window.activeTextEditor?.document.uri.toString() ?? "");
    void vscode.commands.executeCommand("setContext", "tensaku.checking", document && document.state !== "off");
    this.item.backgroundColor = undefined;
    if (typeof this.server === "object") {
      this.item.backgroundColor = new vscode.ThemeColor("statusBarItem.errorBackground");
      this.show("$(error) tensaku", this.server.failure);
    } else if (this.server === "starting" || document?.state === "checking") {
      this.show("$(loading~spin) tensaku", vscode.l10n.t("Checking…"));
    } else if (document === undefined) {
      this.item.hide();
    } else if (document.state === "off") {
      this.show("$(circle-slash) tensaku", vscode.l10n.t("This file is not checked."));
    } else {
      // No tick for zero: silence does not mean that the text is right.
      this.show(
        `$(edit) tensaku ${String(document.findings)}`,
        vscode.l10n.t("Findings: {0}. Only English prepositions are checked, and some mistakes are missed.", document.findings),
      );
    }
  }

  private show(text: string, tooltip: string): void {
    this.item.text = text;
    this.item.tooltip = tooltip;
    this.item.show();
  }
}
