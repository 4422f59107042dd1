import * as vscode from "vscode";
import manifest from "../package.json";

/**
 * The settings that the user has set for a document. VS Code's defaults are
 * left out, or they would override the user's settings.toml.
 */
export function chosenSettings(scope: vscode.Uri | undefined): Record<string, unknown> {
  const configuration = vscode.workspace.getConfiguration(undefined, scope);
  const chosen: Record<string, unknown> = {};
  for (const key of Object.keys(manifest.contributes.configuration.properties)) {
    const levels = configuration.inspect(key);
    if ((levels?.workspaceFolderValue ?? levels?.workspaceValue ?? levels?.globalValue) !== undefined) {
      chosen[key.slice("tensaku.".length)] = configuration.get(key);
    }
  }
  return chosen;
}

/**
 * The documents to check: those in the languages that activate the extension.
 * Other schemes hold read-only copies, such as the old side of a diff.
 */
export function checkedDocuments(): { scheme: string; language: string }[] {
  const schemes = ["file", "untitled", "vscode-scm", "vscode-notebook-cell"];
  return manifest.activationEvents.flatMap((event) =>
    schemes.map((scheme) => ({ scheme, language: event.slice("onLanguage:".length) })),
  );
}
