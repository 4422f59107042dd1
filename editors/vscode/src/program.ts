import { execFile, type ExecFileException } from "node:child_process";
import { homedir } from "node:os";
import { promisify } from "node:util";
import * as vscode from "vscode";

/** The program that the settings name, or else the one inside the extension. */
export function programPath(context: vscode.ExtensionContext): string {
  const chosen = vscode.workspace.getConfiguration("tensaku").get("path", "").trim();
  if (chosen !== "") {
    // Explorer's "Copy as path" adds the quotes.
    return chosen.replace(/^"(.*)"$/, "$1").replace(/^~(?=[/\\])/, homedir);
  }
  return context.asAbsolutePath(process.platform === "win32" ? "bin/tensaku.exe" : "bin/tensaku");
}

/**
 * Logs the program's version, or returns why it cannot run. The language
 * client's own errors name only a broken pipe.
 */
export async function findProblem(path: string, log: vscode.OutputChannel): Promise<string | undefined> {
  try {
    const { stdout } = await promisify(execFile)(path, ["--version"], { timeout: 60_000, windowsHide: true });
    log.appendLine(stdout);
    return stdout.startsWith("tensaku") ? undefined : vscode.l10n.t("{0} is not tensaku.", path);
  } catch (thrown) {
    const error = thrown as ExecFileException;
    switch (error.code) {
      case "ENOENT":
        return vscode.l10n.t("There is no program at {0}.", path);
      case "EACCES":
      case "EPERM":
        return vscode.l10n.t("The system does not allow {0} to run.", path);
      default:
        return vscode.l10n.t("{0} does not run on this computer ({1}).", path, error.message.trim());
    }
  }
}

/** What to do about a program that cannot run. */
export function remedy(path: string, context: vscode.ExtensionContext): string {
  return path.startsWith(context.extensionPath)
    ? vscode.l10n.t(
        "Install the .vsix for {0} again, and check that security software has not blocked it.",
        `${process.platform}-${process.arch}`,
      )
    : vscode.l10n.t("Correct the setting tensaku.path, or empty it to use the program inside the extension.");
}
