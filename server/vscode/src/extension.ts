import * as vscode from "vscode";
import { LanguageClient, type Middleware } from "vscode-languageclient/node";
import { locateServer } from "./locate";

const SETTING = "reqlint.serverPath";
const ACCEPT_PAIR = "reqlint.acceptPair";
const FILES = "**/*.{md,markdown,mdx,yml,yaml,sdoc,rst}";

let client: LanguageClient | undefined;
let restarts = Promise.resolve();

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("reqlint", { log: true });
  // One at a time, or two quick changes of the setting would leave two servers.
  const restart = () => {
    restarts = restarts.then(() => start(log)).catch((error) => log.error(String(error)));
  };
  context.subscriptions.push(
    log,
    vscode.commands.registerCommand("reqlint.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(SETTING)) restart();
    }),
  );
  restart();
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.dispose();
}

async function start(outputChannel: vscode.LogOutputChannel): Promise<void> {
  await deactivate();
  const setting = vscode.workspace.getConfiguration().get(SETTING, "");
  const folders = (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
  const command = locateServer(setting, folders);
  if (!command) {
    void explainMissingServer(setting);
    return;
  }
  outputChannel.info(`Starting ${command}`);
  const documentSelector = [{ scheme: "file", pattern: FILES }];
  const options = { documentSelector, outputChannel, middleware: { executeCommand } };
  client = new LanguageClient("reqlint", "reqlint", { command }, options);
  await client.start();
}

/** The protocol cannot ask for text, so the reason for accepting a pair is asked for here. */
const executeCommand: Middleware["executeCommand"] = async (command, args, next) => {
  if (command !== ACCEPT_PAIR) return next(command, args);
  const reason = await vscode.window.showInputBox({
    title: "Accept this pair",
    prompt: "Why may both requirements stand?",
    ignoreFocusOut: true,
    validateInput: (text) => (text.trim() ? undefined : "A reviewer will need a reason."),
  });
  return reason === undefined ? undefined : next(command, [...args, reason]);
};

async function explainMissingServer(setting: string): Promise<void> {
  const cause = setting ? `${SETTING} does not name a program.` : "reqlint-lsp was not found.";
  const remedy = `Install it with "pipx install ." in a clone of reqlint, or set ${SETTING}.`;
  const [setPath, retry] = ["Set Path", "Try Again"];
  const choice = await vscode.window.showWarningMessage(`${cause} ${remedy}`, setPath, retry);
  if (choice === setPath) {
    await vscode.commands.executeCommand("workbench.action.openSettings", SETTING);
  } else if (choice === retry) {
    await vscode.commands.executeCommand("reqlint.restart");
  }
}
