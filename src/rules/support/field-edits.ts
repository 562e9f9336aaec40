import type { FieldChange } from '../../runtime/foreign/translation.ts';
import type { Edit } from '../../text/edit.ts';
import { lineEndingOf, textIn } from '../../text/range.ts';
import type { AgentContext } from '../context.ts';
import { addField, afterColon, removeWithLine, renameKey, replaceValue } from './edits.ts';
import { scalar } from './yaml-text.ts';

function yamlOf(value: NonNullable<FieldChange['value']>): string {
  if (!Array.isArray(value)) return value === true ? 'true' : scalar(value);
  const text = value.join(', ');
  return value.length === 0 ? '[]' : /^\w[\w ,*-]*$/.test(text) ? text : scalar(text);
}

function removeField({ markdown, head }: AgentContext, key: string): Edit | undefined {
  const entry = markdown?.find([key]).entry;
  const range = entry && { start: entry.key.start, end: afterColon(head, entry).end };
  const wouldLoseComment = range && entry.node.style === 'collection' && /\s#/.test(textIn(head, range));
  return range && !wouldLoseComment ? removeWithLine(head, range) : undefined;
}

/** Sets, renames and removes top-level fields. Undefined unless every change can be made. */
export function changeFields(context: AgentContext, changes: readonly FieldChange[]): Edit[] | undefined {
  const { definition, head } = context;
  const isSet = ({ key }: FieldChange) => key in definition.fields;
  const edits = changes.filter(isSet).map(({ key, newKey, value }) => {
    if (newKey) return renameKey(context, [key], newKey);
    return value === undefined ? removeField(context, key) : replaceValue(context, [key], yamlOf(value));
  });
  for (const where of ['first', 'last'] as const) {
    const lines = changes
      .filter((change) => !isSet(change) && (change.key === 'name') === (where === 'first'))
      .flatMap(({ key, value }) => (value === undefined ? [] : `${key}: ${yamlOf(value)}`));
    if (lines.length > 0) edits.push(addField(context, lines.join(lineEndingOf(head)), where));
  }
  return edits.length > 0 && edits.every((edit) => edit !== undefined) ? edits : undefined;
}
