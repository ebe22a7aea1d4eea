import { homedir } from "node:os";
import { join, resolve } from "node:path";
import which from "which";

const PROGRAM = "reqlint-lsp";
const SCRIPTS = process.platform === "win32" ? "Scripts" : "bin";

/** The server's full path. A path that is set and wrong is not replaced by another server. */
export function locateServer(setting: string, folders: readonly string[]): string | undefined {
  const candidates = setting ? [expanded(setting, folders[0] ?? homedir())] : usualPlaces(folders);
  return candidates.map((place) => which.sync(place, { nothrow: true })).find(Boolean) ?? undefined;
}

function expanded(setting: string, folder: string): string {
  const path = setting.replace(/^~(?=[\\/])/, homedir).replace("${workspaceFolder}", () => folder);
  return /[\\/]/.test(path) ? resolve(folder, path) : path;
}

function usualPlaces(folders: readonly string[]): string[] {
  return [
    ...folders.flatMap((folder) =>
      [".venv", "venv"].map((environment) => join(folder, environment, SCRIPTS, PROGRAM)),
    ),
    PROGRAM,
    // pipx and uv install here, and an editor started from a dock may not have it on its PATH.
    join(homedir(), ".local", "bin", PROGRAM),
  ];
}
