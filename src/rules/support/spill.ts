import type { MarkdownDocument } from '../../parse/document.ts';
import type { YamlEntry } from '../../parse/yaml/node.ts';
import { FREE_TEXT_FIELDS } from '../../spec/fields.ts';
import { meantField } from './keys.ts';

/** What starts a line of an example in a description, and so reads as a key. */
export const DIALOGUE_KEY = /^(?:[A-Z]|(?:user|assistant|context|commentary|examples?|note|human|agent)$)/;
const SPEAKERS = ['user', 'User', 'assistant', 'Assistant'];

/** A text that runs on over unindented lines such as `user: "…"`, which YAML takes for keys. */
export interface Spill {
  text: YamlEntry;
  keys: [YamlEntry, ...YamlEntry[]];
}

export function findSpill({ header, fields }: MarkdownDocument): Spill | undefined {
  if (!SPEAKERS.some((speaker) => speaker in fields)) return undefined;
  const entries = header?.root?.entries ?? [];
  for (const [index, text] of entries.entries()) {
    if (!FREE_TEXT_FIELDS.includes(text.name) || typeof text.node.value !== 'string') continue;
    let end = index + 1;
    const isDialogue = (entry?: YamlEntry) => entry && DIALOGUE_KEY.test(entry.name) && !meantField(entry.name);
    while (isDialogue(entries[end])) end++;
    const keys = entries.slice(index + 1, end);
    if (keys.some(({ name }) => SPEAKERS.includes(name))) return { text, keys: keys as Spill['keys'] };
  }
  return undefined;
}
