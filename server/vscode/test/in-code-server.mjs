// Installs the VSIX in code-server and uses it as a person would, on a copy of the examples.
// The one argument, if given, is where to save a screenshot.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import which from "which";

const screenshot = process.argv[2];
const scratch = fs.mkdtempSync(join(tmpdir(), "reqlint-vscode-"));
const project = join(scratch, "examples");
const serverPath = join(scratch, "reqlint-lsp");
const folders = [
  `--config=${join(scratch, "config.yaml")}`,
  `--user-data-dir=${join(scratch, "data")}`,
  `--extensions-dir=${join(scratch, "extensions")}`,
];

function writeSettings() {
  const settings = {
    "reqlint.serverPath": serverPath,
    "breadcrumbs.enabled": false,
    "chat.disableAIFeatures": true,
    "editor.minimap.enabled": false,
    "editor.wordWrap": "on",
    "editor.hover.above": false,
    "extensions.autoCheckUpdates": false,
    "files.autoSave": "off",
    "telemetry.telemetryLevel": "off",
    "workbench.colorTheme": "Default Dark Modern",
    "workbench.enableExperiments": false,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
  };
  // A remote window takes the server's path from the machine's settings.
  for (const level of ["User", "Machine"]) {
    fs.mkdirSync(join(scratch, "data", level), { recursive: true });
    fs.writeFileSync(join(scratch, "data", level, "settings.json"), JSON.stringify(settings));
  }
}

async function addressOf(codeServer) {
  for await (const line of createInterface(codeServer.stdout)) {
    const address = line.match(/listening on (http:\S+)/)?.[1];
    if (address) return address;
  }
  throw new Error("code-server did not start");
}

async function drive(page) {
  async function pick(query, label) {
    await page.keyboard.press("F1");
    await page.locator(".quick-input-box input").fill(query);
    await page.locator(".quick-input-list .monaco-list-row", { hasText: label }).first().click();
  }
  const run = (command) => pick(`>${command}`, command);
  const problem = (text) => page.locator(".markers-panel .monaco-list-row", { hasText: text });
  const problems = ["Conflicts with OPS-1", "Conflicts with ACC-1"].map(problem);
  const filter = page.getByPlaceholder("Filter (e.g.");
  const errors = page.locator('[id="status.problems"]');
  const expectErrors = (count) =>
    errors.filter({ hasText: new RegExp(`^\\s*${count}\\s`) }).waitFor();
  async function goToProblem() {
    await problems[0].dblclick();
    await page.locator('.monaco-editor.focused[data-uri$="accounts.md"]').waitFor();
    // The editor takes the focus more than once, and would close a palette opened in between.
    await page.waitForTimeout(1000);
  }

  await page.locator(".explorer-item", { hasText: "accounts.md" }).dblclick();
  await page.getByText("pipx install").first().waitFor();
  console.log("A missing server is explained.");

  fs.symlinkSync(which.sync("reqlint-lsp"), serverPath);
  await run("Notifications: Show Notifications");
  await page.getByRole("button", { name: "Try Again" }).click();
  await run("Notifications: Clear All Notifications");
  await run("View: Toggle Primary Side Bar Visibility");
  await run("View: Focus Problems");
  await problems[0].waitFor();
  await filter.fill("characters");
  await problems[1].waitFor();
  console.log("Both sides are marked, though one is not open.");

  await goToProblem();
  await run("Open Definition to the Side");
  await page.locator(".tab.active", { hasText: "operations.yaml" }).waitFor();
  console.log("Go to Definition opens the partner.");

  await goToProblem();
  await run("Show or Focus Hover");
  await page.locator(".monaco-hover", { hasText: "Why:" }).waitFor();
  if (screenshot) await page.screenshot({ path: screenshot, animations: "disabled" });
  await page.keyboard.press("Escape");
  console.log("Hover says why.");

  await filter.clear();
  const marked = parseInt(await errors.innerText());
  const partner = join(project, "operations.yaml");
  const original = fs.readFileSync(partner, "utf8");
  fs.writeFileSync(partner, original.replace(/Passwords.*/, "Vans shall be painted green."));
  await expectErrors(marked - 2);
  fs.writeFileSync(partner, original);
  await expectErrors(marked);
  console.log("A change on disk clears both.");

  await goToProblem();
  await page.keyboard.press("ControlOrMeta+Period");
  await page.locator(".action-widget", { hasText: "Accept ACC-1 with OPS-1" }).waitFor();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.getByText("Why may both requirements stand?").first().waitFor();
  await page.locator(".quick-input-box input").fill("Two kinds of account");
  await page.keyboard.press("Enter");
  await expectErrors(marked - 2);
  assert.match(fs.readFileSync(join(project, ".reqlint/accepted.toml"), "utf8"), /Two kinds/);
  console.log("Accepting asks for a reason and hides the pair.");
}

fs.cpSync(new URL("../../../examples", import.meta.url), project, { recursive: true });
writeSettings();
execFileSync("code-server", [...folders, "--install-extension", "reqlint.vsix"]);
const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];
const listening = ["--auth=none", "--bind-addr=127.0.0.1:0"];
// In a group of its own, so that the extension host and the server end with it.
const codeServer = spawn("code-server", [...folders, ...quiet, ...listening], {
  detached: true,
  env: { ...process.env, EXTENSIONS_GALLERY: "{}" },
  stdio: ["ignore", "pipe", "ignore"],
});
let browser;
try {
  const address = await addressOf(codeServer);
  codeServer.stdout.resume();
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  browser = await chromium.launch({ executablePath: which.sync("chromium"), args });
  const viewport = { width: 1280, height: 720 };
  const page = await browser.newPage({ viewport, deviceScaleFactor: 1.5 });
  page.setDefaultTimeout(40_000);
  await page.goto(`${address}?folder=${encodeURIComponent(project)}`);
  await drive(page).catch(async (error) => {
    await page.locator('[id="status.notifications"]').click();
    await page.screenshot({ path: "dist/failure.png" });
    throw new Error("dist/failure.png shows the window", { cause: error });
  });
} finally {
  await browser?.close();
  process.kill(-codeServer.pid);
  await once(codeServer, "exit");
  fs.rmSync(scratch, { recursive: true, maxRetries: 5 });
}
