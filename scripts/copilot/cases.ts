// fixtures/copilot, as docs/readers.md describes it.
import fs from 'node:fs';
import path from 'node:path';
import { dump, load } from 'js-yaml';
import type { Case } from '../support/case.ts';
import { PROJECT } from '../support/outside.ts';

/** What the session itself runs on, and so what an agent that inherits asks for. */
export const PARENT_MODEL = 'parent-model';

/** By name, each agent that was offered: the model and tools of its first request, sorted and with spaces between. */
export type CopilotRecording = Record<string, { model: string; tools: string }>;

export interface CopilotCase extends Pick<Case, 'id' | 'files' | 'cwd'> {
  observed?: CopilotRecording;
}

export interface CopilotFile {
  name: string;
  copilot: string;
  cases: CopilotCase[];
}

const FOLDER = path.join(PROJECT, 'fixtures', 'copilot');

export const readCopilotFiles = (): CopilotFile[] =>
  fs.readdirSync(FOLDER).map((name) => ({
    name,
    ...(load(fs.readFileSync(path.join(FOLDER, name), 'utf8')) as Omit<CopilotFile, 'name'>),
  }));

export function writeCopilotFile({ name, ...content }: CopilotFile): void {
  fs.writeFileSync(path.join(FOLDER, name), dump(content, { lineWidth: -1, noRefs: true, skipInvalid: true }));
}
