import path from 'node:path';
import { lint } from '../../commands/lint.ts';
import type { Diagnostic } from '../../engine/diagnostic.ts';
import { aboutOneFile } from '../../engine/project.ts';
import { decode } from '../../host/host.ts';
import { JsonDocument } from '../../parse/json.ts';
import { compactLine } from '../../reporters/lint/compact.ts';
import { printable, printableJson } from '../../text/printable.ts';
import { messageOf, UsageError } from '../../text/usage-error.ts';
import { isRecord, isString } from '../../text/values.ts';
import { count } from '../../text/words.ts';
import { optionsFrom, type SharedFlags } from '../shared-options.ts';
import type { Terminal } from '../terminal.ts';

const MOST_FINDINGS = 30;
/** To Claude Code, exit code 2 means "tell Claude"; any other failure is shown only to the user. */
const TELL_CLAUDE = 2;
const TELL_USER = 1;

function findingsIn(input: Uint8Array, flags: SharedFlags, terminal: Terminal): Diagnostic[] {
  const { value: event } = new JsonDocument('<stdin>', decode(input));
  if (!isRecord(event))
    throw new UsageError(
      "Standard input is not a hook's JSON. This command is for Claude Code to run; see `agentlint init --claude-hook`.",
    );
  const file = isRecord(event.tool_input) ? event.tool_input.file_path : undefined;
  if (!isString(file) || !/agent|\.(?:md|json)$/i.test(file)) return [];
  const cwd = isString(event.cwd) && terminal.host.kindOf(event.cwd) === 'folder' ? event.cwd : terminal.host.cwd;
  const host = { ...terminal.host, cwd };
  if (!host.kindOf(path.resolve(cwd, file))) return [];
  const { diagnostics } = lint({ ...aboutOneFile(optionsFrom(flags, terminal), file), host, skipUnrelated: true });
  return diagnostics.filter(({ severity }) => severity !== 'info');
}

export async function run(_: string[], flags: SharedFlags, terminal: Terminal): Promise<number> {
  let findings: Diagnostic[];
  try {
    findings = findingsIn(await terminal.readInput(), flags, terminal);
  } catch (error) {
    terminal.warn(`agentlint: ${printable(messageOf(error))}\n`);
    return TELL_USER;
  }
  if (findings.length === 0) return 0;
  const errors = findings.filter(({ severity }) => severity === 'error');
  const lines = [...errors, ...findings.filter(({ severity }) => severity !== 'error')]
    .slice(0, MOST_FINDINGS)
    .map(compactLine);
  const text = `agentlint found ${count(findings.length, 'problem')} in this file:\n${lines.join('')}`;
  if (errors.length > 0) {
    terminal.warn(text);
    return TELL_CLAUDE;
  }
  terminal.print(printableJson({ hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext: text } }));
  return 0;
}
