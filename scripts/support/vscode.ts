import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fastGlob from 'fast-glob';
import { chromium, type Locator, type Page } from 'playwright-core';
import { writeFiles } from './outside.ts';
import type { Sandbox } from './trial.ts';

const PATIENCE_MS = 60_000;
const SETTINGS = {
  // The folder stays untrusted, as it does for a user who dismisses the question.
  'security.workspace.trust.startupPrompt': 'never',
  'security.workspace.trust.banner': 'never',
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'breadcrumbs.enabled': false,
  'files.autoSave': 'off',
};

export async function until(holds: () => boolean, what: string): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!holds()) {
    if (Date.now() > deadline) throw new Error(`It never happened that ${what}.`);
    await sleep(250);
  }
}

/** One window, worked by keyboard and mouse. */
export class Window {
  readonly page: Page;
  private readonly hostLog: () => string;

  constructor(page: Page, hostLog: () => string) {
    this.page = page;
    this.hostLog = hostLog;
  }

  /** The ids of the extensions that VS Code has started for this window. */
  started(): string[] {
    return [...this.hostLog().matchAll(/_doActivateExtension ([^,]+)/g)].map(([, id = '']) => id);
  }

  /** Waits until something in `selector` says `text`. */
  async showing(selector: string, text: string | RegExp): Promise<Locator> {
    const found = this.page.locator(selector, { hasText: text }).first();
    await found.waitFor();
    return found;
  }

  command(title: string): Promise<void> {
    return this.pick(`>${title}`, title.replace(/^.*: /, ''));
  }

  async open(file: string, line = 1, column = 1): Promise<void> {
    await this.pick(`${file}:${line}:${column}`, path.basename(file));
    await this.showing('.editor-group-container.active .tab.active', path.basename(file));
    await this.showing('.statusbar', `Ln ${line}, Col ${column}`);
  }

  private async pick(typed: string, shown: string): Promise<void> {
    await this.page.keyboard.press('F1');
    await this.page.locator('.quick-input-box input').fill(typed);
    await this.showing('.quick-input-list .monaco-list-row.focused', shown);
    await this.page.keyboard.press('Enter');
  }
}

/** Starts code-server in the sandbox's home with one extension installed, and Chromium to show it. */
export async function startVsCode(sandbox: Sandbox, codeServer: string, vsix: string) {
  const data = path.join(sandbox.root, 'vscode');
  const folders = ['--user-data-dir', data, '--extensions-dir', path.join(data, 'extensions')];
  writeFiles(data, { 'User/settings.json': JSON.stringify(SETTINGS) });
  // conda-forge's launcher takes `node` from PATH, and needs the one beside it.
  const env = { ...sandbox.env, PATH: `${path.dirname(codeServer)}${path.delimiter}${sandbox.env.PATH}` };
  sandbox.succeed(codeServer, [...folders, '--install-extension', vsix], { env });

  const flags = ['--auth', 'none', '--bind-addr', '127.0.0.1:0', '--disable-telemetry', '--disable-update-check'];
  // It is a group of processes, which must all end.
  const server = spawn(codeServer, [...folders, ...flags], { env, detached: true });
  const stopServer = () => server.exitCode === null && process.kill(-(server.pid as number), 'SIGKILL');
  process.prependListener('exit', stopServer);
  const address = await new Promise<string>((resolve, reject) => {
    server.stdout.on('data', (text) => {
      const [, url] = /listening on (http:\S+)/.exec(text) ?? [];
      if (url) resolve(url);
    });
    server.stderr.resume();
    server.on('exit', (status) => reject(new Error(`code-server ended with status ${status}.`)));
  });
  const browser = await chromium.launch({ executablePath: '/usr/bin/chromium', env: sandbox.env });

  const logs = path.join(data, 'logs');
  let windows = 0;

  return {
    logs,
    async open(folder: string): Promise<Window> {
      const page = await browser.newPage({ viewport: { width: 1280, height: 600 } });
      page.setDefaultTimeout(PATIENCE_MS);
      await page.goto(`${address}?folder=${encodeURIComponent(folder)}`);
      const pattern = `*/exthost${++windows}/remoteexthost.log`;
      const window = new Window(page, () =>
        fastGlob
          .sync(pattern, { cwd: logs, absolute: true })
          .map((file) => fs.readFileSync(file, 'utf8'))
          .join(''),
      );
      await window.showing('.statusbar', 'Restricted Mode');
      return window;
    },
    async stop(): Promise<void> {
      await browser.close();
      server.unref();
      server.stdout.destroy();
      server.stderr.destroy();
    },
  };
}
