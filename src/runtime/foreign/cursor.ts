// Source: cursor.com/docs/subagents.
import type { Format } from './translation.ts';

export const cursorFormat: Format = {
  title: 'Cursor',
  recognise({ fields }) {
    if ('tools' in fields || 'disallowedTools' in fields) return undefined;
    return fields.readonly === true ? 'readonly' : 'is_background' in fields ? 'is_background' : undefined;
  },
  tools: ({ fields }) =>
    fields.readonly === true ? { tools: ['Read', 'Grep', 'Glob'], lost: [], restricts: true } : undefined,
  keys: { is_background: 'background', readonly: undefined },
};
