import path from 'node:path';
import type { Host } from '../../host/host.ts';
import { JsonDocument } from '../../parse/json.ts';
import { shellWord } from '../../text/shell.ts';
import { asList, isRecord, isString } from '../../text/values.ts';
import { localModules, noteOnCommand, outsideCommand } from './installed.ts';
import { addToJson } from './json-edit.ts';
import { editedText, leftAlone, projectRoot, type Step } from './step.ts';

const PROJECT_FOLDER = '${CLAUDE_PROJECT_DIR}';

const field = (value: unknown, key: string): unknown => (isRecord(value) ? value[key] : undefined);

/** It starts with a bare word: on Windows without Git Bash it goes to PowerShell, which cannot run a quoted path. */
function hookCommand(host: Host): string {
  const modules = localModules(host);
  if (!modules) return `${outsideCommand(host)} hook`;
  const script = `${modules}/agentlint/dist/agentlint.cjs`;
  return /[$`"\\]/.test(script)
    ? `node "${PROJECT_FOLDER}"/${shellWord(script)} hook`
    : `node "${PROJECT_FOLDER}/${script}" hook`;
}

const runsOurHook = (settings: unknown): boolean =>
  asList(field(field(settings, 'hooks'), 'PostToolUse'))
    .flatMap((group) => asList(field(group, 'hooks')))
    .map((hook) => [field(hook, 'command'), ...asList(field(hook, 'args'))].filter(isString).join(' '))
    .some((command) => /agentlint\S* hook\b/.test(command));

export function planClaudeHook(host: Host): Step {
  const file = path.join(projectRoot(host), '.claude', 'settings.json');
  const group = { matcher: 'Write|Edit', hooks: [{ type: 'command', command: hookCommand(host) }] };
  let settings: unknown;
  const text = editedText(host, file, (written) => {
    settings = new JsonDocument(file, written.trim() || '{}').value;
    if (runsOurHook(settings)) return undefined;
    const added = isRecord(settings) && addToJson(written, ['hooks', 'PostToolUse', -1], group);
    if (!added) throw leftAlone(host, file, 'is not valid settings JSON', '`agentlint` may say why.');
    return added;
  });
  if (field(settings, 'disableAllHooks') === true)
    return { file, text, note: 'The hook will not run while the file sets `disableAllHooks`.' };
  if (!text) return { file, note: 'It already runs `agentlint hook`.' };
  return {
    file,
    text,
    note: `Claude Code now gets the findings for each agent file that it writes.${noteOnCommand(host)}`,
  };
}
