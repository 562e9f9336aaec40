import { type Command, InvalidArgumentError, Option } from 'commander';
import { draftAgent, type NewAgent, TOOLS_FOR_ACCESS } from '../../commands/new-agent.ts';
import { relativeTo } from '../../host/paths.ts';
import { compactLine } from '../../reporters/lint/compact.ts';
import { EFFORT_LEVELS, PERMISSION_MODES } from '../../spec/fields.ts';
import { printable } from '../../text/printable.ts';
import { UsageError } from '../../text/usage-error.ts';
import { list } from '../../text/words.ts';
import { wholeNumber } from '../flags.ts';
import { whileLocked } from '../lock.ts';
import type { Terminal } from '../terminal.ts';
import { writeOwnFile } from '../write-file.ts';

interface Flags extends Omit<NewAgent, 'name'> {
  allowWarnings?: boolean;
  config?: string | false;
}

const KINDS = Object.keys(TOOLS_FOR_ACCESS);

function commaList(text: string, earlier: string[] = []): string[] {
  const items = text.split(',').flatMap((item) => item.trim() || []);
  if (items.length === 0) throw new InvalidArgumentError('Name at least one.');
  return [...earlier, ...items];
}

function accessKinds(text: string, earlier?: string[]): string[] {
  // Every agent starts with `read`.
  const kinds = commaList(text, earlier).filter((kind) => kind !== 'read');
  if (kinds.every((kind) => KINDS.includes(kind))) return kinds;
  throw new InvalidArgumentError(`Choose among ${list(KINDS)}.`);
}

export const addFlags = (command: Command): Command =>
  command
    .option('-d, --description <text>', 'when Claude should use it')
    .option('--prompt <text>', 'its instructions')
    .option('--access <kinds>', `what it may do besides read: any of ${KINDS.join(', ')}`, accessKinds)
    .option('--tools <names>', 'its tools, in place of Read, Grep and Glob', commaList)
    .option('--skills <names>', 'skills to preload', commaList)
    .option('--model <model>', 'its model')
    .option('--max-turns <count>', 'its turn limit', wholeNumber)
    .addOption(new Option('--effort <level>', 'its effort').choices(EFFORT_LEVELS))
    .addOption(new Option('--permission-mode <mode>', 'its permission mode').choices(PERMISSION_MODES))
    .option('--dir <folder>', "put it in this folder, such as a plugin's agents/")
    .addOption(new Option('--user', 'put it among the personal agents').conflicts('dir'))
    .option('--allow-warnings', 'write it even if it gets warnings')
    .option('-c, --config <file>', 'use this configuration')
    .option('--no-config', 'use no configuration');

export async function run([name = '']: string[], flags: Flags, terminal: Terminal): Promise<number> {
  const { host } = terminal;
  const { file, text, tools, problems } = draftAgent({ ...flags, name }, { host, config: flags.config });
  const shown = relativeTo(host.cwd, file);
  const requireAbsent = () => {
    if (host.kindOf(file)) throw new UsageError(`${shown} exists already, so it was left alone.`);
  };
  requireAbsent();
  terminal.warn(problems.map(compactLine).join(''));
  const hasError = problems.some(({ severity }) => severity === 'error');
  if (hasError || (problems.length > 0 && !flags.allowWarnings)) {
    terminal.warn(`Nothing was written.${hasError ? '' : ' --allow-warnings writes it all the same.'}\n`);
    return 1;
  }
  await whileLocked(host, file, () => {
    requireAbsent();
    writeOwnFile(host, file, text);
  });
  const left = [flags.description === undefined && 'description', flags.prompt === undefined && 'prompt'];
  const toWrite = left.filter((part) => part !== false);
  const next = toWrite.length > 0 ? ` Its ${list(toWrite)} ${toWrite.length > 1 ? 'are' : 'is'} yours to write.` : '';
  terminal.print(`${printable(`Wrote ${shown}, with ${tools.join(', ')}.${next}`)}\n`);
  return 0;
}
