import path from 'node:path';
import type { Host } from '../../host/host.js';
import { relativeTo } from '../../host/paths.js';
import { library } from '../../lazy/load.js';
import { JsonDocument } from '../../parse/json.js';
import { lineEndingOf } from '../../text/range.js';
import { shellWord } from '../../text/shell.js';
import { UsageError } from '../../text/usage-error.js';
import { isRecord } from '../../text/values.js';
import { existingText, localBinary, noteOnCommand, outsideCommand, projectRoot, type Step } from './step.js';

export function planClaudeHook(host: Host): Step {
  const root = projectRoot(host);
  const file = path.join(root, '.claude', 'settings.json');
  const [, mark = '', written = ''] = /^(\ufeff?)(.*)$/s.exec(existingText(host, file) ?? '') ?? [];
  const text = written.trim() === '' ? '{}\n' : written;
  const { value: settings } = new JsonDocument(file, text);
  const hooks = isRecord(settings) ? (settings.hooks ?? {}) : undefined;
  const groups = isRecord(hooks) ? (hooks.PostToolUse ?? []) : undefined;
  if (!Array.isArray(groups))
    throw new UsageError(
      `${relativeTo(host.cwd, file)} is not valid settings JSON, so it was left alone. \`agentlint\` may say why.`,
    );
  if (/agentlint\S* hook/.test(JSON.stringify(groups))) return { file, note: 'It already runs `agentlint hook`.' };

  const binary = localBinary(host, root);
  const command = `${binary ? `"$CLAUDE_PROJECT_DIR"/${shellWord(binary)}` : outsideCommand(host)} hook`;
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol: lineEndingOf(text) };
  const json = library('json');
  const edits = json.modify(
    text,
    ['hooks', 'PostToolUse', -1],
    { matcher: 'Write|Edit', hooks: [{ type: 'command', command }] },
    { formattingOptions },
  );
  return {
    file,
    text: mark + json.applyEdits(text, edits),
    note: `Claude Code now gets the findings for each agent file that it writes.${noteOnCommand(host)}`,
  };
}
