import type { CompletionItem, TextDocumentPositionParams } from 'vscode-languageserver';
import { targetsAround } from '../runtime/references/directory.ts';
import type { Caller } from '../runtime/references/reference.ts';
import { maskText } from '../text/mask.ts';
import { lineStartAt } from '../text/range.ts';
import { shorten } from '../text/words.ts';
import { cursorAt } from './cursor.ts';
import type { View } from './view.ts';

const REFERENCE_KIND = 18;
const LONGEST_LEAD = 300;
const LONGEST_DESCRIPTION = 400;

/** What comes before a name, up to the cursor. The group is as much of the name as has been typed. */
const IN_A_RULE = /\b(?:Agent|Task)\((?:[\w.:-]+, *)*([\w.:-]*)$/;
const IN_TEXT = /(?:\bsub[-_]?agent[-_ ]?type[`*"']* *[:=][ *`"']*|(?<!\S)@agent-)([\w.:-]*)$/i;
const AS_AGENT_FIELD = /^agent: +["']?([\w.:-]*)$/;
const AS_AGENT_SETTING = /"agent" *: *"([\w.:-]*)$/;
const AS_MATCHER = /"matcher" *: *"(?:[^"]*[|(^,] *)?([\w.:-]*)$/;
const HOOK_EVENT = /"([A-Z]\w+)"\s*:\s*\[/g;

function leadsFor(caller: Caller, text: string, offset: number): RegExp[] {
  if ('json' in caller) {
    const event = [...text.slice(0, offset).matchAll(HOOK_EVENT)].at(-1)?.[1];
    return [IN_A_RULE, AS_AGENT_SETTING, ...(event?.startsWith('Subagent') ? [AS_MATCHER] : [])];
  }
  if (!cursorAt(text, offset)) return [IN_TEXT];
  return caller.kind === 'skill' ? [AS_AGENT_FIELD, IN_A_RULE] : [IN_A_RULE];
}

/** The ids that can be called from this file, or undefined where the cursor is at no reference. */
export function agentNamesAt(view: View, { position }: TextDocumentPositionParams): CompletionItem[] | undefined {
  const { document } = view;
  const [text, offset, caller] = [document.getText(), document.offsetAt(position), view.caller()];
  if (!caller) return undefined;
  const lead = text.slice(Math.max(lineStartAt(text, offset), offset - LONGEST_LEAD), offset);
  const [typed] = leadsFor(caller, text, offset).flatMap((pattern) => pattern.exec(lead)?.[1] ?? []);
  if (typed === undefined) return undefined;
  const range = { start: document.positionAt(offset - typed.length), end: position };
  return targetsAround(caller).map(({ id, claim }) => ({
    label: id,
    kind: REFERENCE_KIND,
    documentation: claim ? shorten(maskText(claim.definition.description), LONGEST_DESCRIPTION) : 'Built in',
    textEdit: { range, newText: id },
  }));
}
