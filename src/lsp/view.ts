import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { analyse, type LintOptions } from '../commands/lint.ts';
import { openProject } from '../engine/project.ts';
import { decode } from '../host/host.ts';
import { isInside } from '../host/paths.ts';
import { library } from '../lazy/load.ts';
import type { Agent } from '../runtime/agent.ts';
import { agentCaller } from '../runtime/references/callers.ts';
import type { Caller } from '../runtime/references/reference.ts';
import { reportedCallerFiles } from '../runtime/references/reported.ts';
import { once } from '../text/values.ts';

/** One buffer and the model around it, until either changes. All that an editor asks after a keystroke shares it. */
export class View {
  readonly document: TextDocument;
  readonly file: string;
  readonly options: LintOptions;
  readonly analysis = once(() => analyse(this.options));

  /** Undefined when the buffer is not a file that can name agents. */
  readonly caller = once((): Caller | undefined => {
    const agent = this.agent();
    const { workspace } = this.analysis();
    return agent
      ? agentCaller(agent)
      : reportedCallerFiles(workspace).find(({ path }) => workspace.named?.includes(path));
  });

  constructor(document: TextDocument, file: string, options: LintOptions) {
    this.document = document;
    this.file = file;
    this.options = options;
  }

  agent(): Agent | undefined {
    return this.analysis().workspace.agents[0];
  }

  /** The model knows the working directory by its real path, and the editor may have opened it through a link. */
  uriOf(file: string): string {
    const { cwd } = this.analysis().workspace.machine.host;
    const real = path.resolve(cwd, file);
    const opened = this.options.host?.cwd ?? cwd;
    return pathToFileURL(isInside(real, cwd) ? path.join(opened, path.relative(cwd, real)) : real).href;
  }

  /** Any file as the editor has it: one that it has not opened, it reads without a byte-order mark. */
  documentOf(file: string, bytes: Uint8Array): TextDocument {
    const uri = this.uriOf(file);
    const isOpen = fileURLToPath(uri) in (this.options.unsaved ?? {});
    return library('language-server').TextDocument.create(
      uri,
      '',
      0,
      isOpen ? Buffer.from(bytes).toString() : decode(bytes),
    );
  }

  /** For when the configuration cannot be read. */
  mayBeAgent(): boolean {
    return openProject({ ...this.options, config: false }).open().agents.length > 0;
  }
}
