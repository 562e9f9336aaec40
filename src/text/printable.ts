const HIDDEN = '\\x7f-\\x9f\\u200b\\u2028\\u2029\\u202a-\\u202e\\u2066-\\u2069\\ufeff';
const UNPRINTABLE = new RegExp(`[\\0-\\x1f${HIDDEN}]`, 'g');
const UNPRINTABLE_BUT_LAYOUT = new RegExp(`[\\0-\\x08\\x0b-\\x1f${HIDDEN}]`, 'g');

const asEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

export const spellOut = (character: string): string => (character === '\n' ? '\\n' : asEscape(character));

/** One line that a terminal shows as text: control characters, line breaks and direction overrides are spelt out. */
export const printable = (text: string): string => text.replace(UNPRINTABLE, spellOut);

export const printableLines = (text: string): string =>
  text.replaceAll('\r\n', '\n').replace(UNPRINTABLE_BUT_LAYOUT, asEscape);

/** JSON.stringify leaves C1 controls and direction overrides raw; escaped, they are the same JSON. */
export const printableJson = (value: unknown, indent = 2): string =>
  `${JSON.stringify(value, null, indent).replace(UNPRINTABLE_BUT_LAYOUT, asEscape)}\n`;

/** `printableJson({ [key]: items })` an item at a time, since thousands of prompts in one string take a gigabyte. */
export function* printableJsonPieces(key: string, items: readonly unknown[]): Generator<string> {
  if (items.length === 0) return yield printableJson({ [key]: [] });
  const opening = `{\n  ${JSON.stringify(key)}: [`;
  const closing = '\n  ]\n}\n';
  for (const [index, item] of items.entries())
    yield (index === 0 ? opening : ',') + printableJson({ [key]: [item] }).slice(opening.length, -closing.length);
  yield closing;
}
