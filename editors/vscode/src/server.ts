import * as vscode from "vscode";
import {
  CloseAction,
  DidChangeConfigurationNotification,
  ErrorAction,
  ExecuteCommandRequest,
  LanguageClient,
  RevealOutputChannelOn,
  type CloseHandlerResult,
} from "vscode-languageclient/node";
import { findProblem, programPath, remedy } from "./program";
import { checkedDocuments, chosenSettings } from "./settings";
import type { DocumentStatus, StatusItem } from "./status";

/** A server that stops twice within this many milliseconds is not started again. */
const crashWindow = 60_000;

/** Runs `tensaku serve`, and tells the writer when it cannot. */
export class Server {
  private client: LanguageClient | undefined;
  private restarting = Promise.resolve();
  private lastCrash = 0;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly status: StatusItem,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** Restarts wait for each other, since two clients would register the same commands. */
  restart(): Promise<void> {
    this.restarting = this.restarting.then(async () => {
      await this.stop();
      await this.start();
    });
    return this.restarting;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    if (client?.isRunning()) {
      await client.dispose().catch((error: unknown) => {
        this.log.warn(String(error));
      });
    }
  }

  async reloadSettings(): Promise<void> {
    if (this.client?.isRunning()) {
      await this.client.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
    }
  }

  /** Runs one of the server's commands. */
  async execute(command: string, ...parameters: unknown[]): Promise<void> {
    await this.restarting;
    if (!this.client?.isRunning()) {
      await this.restart();
    }
    if (this.client?.isRunning()) {
      await this.client.sendRequest(ExecuteCommandRequest.type, { command, arguments: parameters });
    }
  }

  private async start(): Promise<void> {
    this.status.starting();
    this.lastCrash = 0;
    const path = programPath(this.context);
    const problem = (await findProblem(path, this.log)) ?? (await this.connect(path));
    if (problem !== undefined) {
      void this.report(vscode.l10n.t("tensaku cannot start. {0} {1}", problem, remedy(path, this.context)));
    }
  }

  /** Starts the client, and returns why it failed, if it did. */
  private async connect(path: string): Promise<string | undefined> {
    const client = new LanguageClient(
      "tensaku",
      { command: path, args: ["serve"] },
      {
        documentSelector: checkedDocuments(),
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationOptions: { hoverShowsDiagnostics: true, status: true },
        errorHandler: { error: () => ({ action: ErrorAction.Continue }), closed: () => this.crashed() },
        middleware: {
          workspace: {
            configuration: ({ items }) =>
              items.map(({ scopeUri }) => chosenSettings(scopeUri ? vscode.Uri.parse(scopeUri) : undefined)),
          },
        },
      },
    );
    client.onNotification("tensaku/status", (report: DocumentStatus) => {
      this.status.update(report);
    });
    this.client = client;
    try {
      await client.start();
      this.status.started();
      return undefined;
    } catch (error) {
      return String(error);
    }
  }

  private crashed(): CloseHandlerResult {
    const previous = this.lastCrash;
    this.lastCrash = Date.now();
    if (this.lastCrash - previous > crashWindow) {
      return { action: CloseAction.Restart, handled: true };
    }
    void this.report(vscode.l10n.t("tensaku keeps stopping, so nothing is being checked. The log says why."));
    return { action: CloseAction.DoNotRestart, handled: true };
  }

  private async report(message: string): Promise<void> {
    this.log.error(message);
    this.status.failed(message);
    const choice = await vscode.window.showErrorMessage(
      message,
      { title: vscode.l10n.t("Open Settings"), command: "tensaku.openSettings" },
      { title: vscode.l10n.t("Show the Log"), command: "tensaku.showLog" },
      { title: vscode.l10n.t("Restart"), command: "tensaku.restart" },
    );
    if (choice) {
      await vscode.commands.executeCommand(choice.command);
    }
  }
}
