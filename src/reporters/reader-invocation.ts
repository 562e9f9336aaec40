import type { InReader, ReaderInvocation } from '../commands/reader-invocation.ts';
import { READERS } from '../runtime/readers/in-use.ts';
import { accessWords } from '../runtime/readers/reasons.ts';
import { printable } from '../text/printable.ts';
import type { Screen } from './layout.ts';
import { type Row, rowsAsText } from './rows.ts';

const LOADS: Record<InReader['status'], string> = {
  loads: 'yes',
  manual: 'only for a person to pick',
  replaced: 'no',
  rejected: 'no',
  unread: 'no',
  open: 'not known',
};

function grantRows({ model, tools, toolsReason, droppedEntries, access, unsettledAccess }: ReaderInvocation): Row[] {
  if (model === null) return [];
  return [
    ['Model', [model === 'inherit' ? "the parent's" : model]],
    ['Tools', [tools[0] === '*' ? toolsReason : `${tools.join(', ') || 'none'} (${toolsReason})`]],
    ['Dropped', [droppedEntries.length > 0 && droppedEntries.join(', ')]],
    ['Can', [access.length > 0 && accessWords(access)]],
    ['Not known', [unsettledAccess.length > 0 && `whether it can ${accessWords(unsettledAccess, 'or')}`]],
  ];
}

export function readerInvocationAsText(invocation: ReaderInvocation, screen: Screen): string {
  const { agent, file, reader, basis, evidence, status, reason, differences } = invocation;
  const rows: Row[] = [
    ['Reader', [`${READERS[reader].title}, ${basis}${evidence === 'read' ? '; it was not run' : ''}`]],
    ['Loads', [reason ? `${LOADS[status]}: ${reason}` : LOADS[status]]],
    ...grantRows(invocation),
    ['Differs', differences],
  ];
  const lines = rowsAsText(rows, screen, invocation.launches === false ? 'Loads' : undefined);
  return `${[`${screen.colours.bold(printable(agent))}  ${printable(file)}`, '', ...lines].join('\n')}\n`;
}
