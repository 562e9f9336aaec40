// Agent files that were written for another program and copied to Claude Code's folders.
import { familyOf, MODEL_FAMILIES, MODEL_ID, MODEL_WORDS } from '../../spec/models.ts';
import { TOOLS } from '../../spec/tools.ts';
import { asList, isString } from '../../text/values.ts';
import { fitsWildcard } from '../../text/wildcard.ts';
import type { Definition } from '../load/definition.ts';
import { isReadersKey, type ReaderView } from '../readers/view.ts';
import type { Known } from '../world.ts';
import { copilotFormat } from './copilot.ts';
import { cursorFormat } from './cursor.ts';
import { geminiFormat } from './gemini.ts';
import { openCodeFormat } from './opencode.ts';
import type { FieldChange, Format, ToolTranslation } from './translation.ts';

const FORMATS = [openCodeFormat, geminiFormat, copilotFormat, cursorFormat];

export interface Foreign {
  format: Format;
  /** The key that gives it away. */
  sign: string;
  tools?: ToolTranslation;
  /** Together they make it a file for Claude Code. */
  changes: FieldChange[];
}

/** Undefined for a model that Claude Code takes as written. */
function translateModel(written: unknown, known: Known): string | undefined {
  const isNative = (model: string) =>
    MODEL_WORDS.includes(model) ||
    familyOf(model) ||
    MODEL_ID.test(model) ||
    known.models.some((it) => fitsWildcard(it, model));
  if (written === undefined || (isString(written) && isNative(written))) return undefined;
  const first = asList(written).find(isString)?.toLowerCase() ?? '';
  return [...MODEL_FAMILIES.keys()].find((family) => first.includes(family)) ?? 'inherit';
}

/** A key that one of `readers` takes from this same file is no sign, and stays. */
export function findForeign(definition: Definition, known: Known, readers: readonly ReaderView[]): Foreign | undefined {
  const { issues, options } = definition;
  if (issues.length === 0 && (options.tools ?? []).every(({ name }) => TOOLS.has(name))) return undefined;

  const fields =
    known.keys.length === 0
      ? definition.fields
      : Object.fromEntries(Object.entries(definition.fields).filter(([key]) => !known.keys.includes(key)));
  const isListed = isString(fields.tools) || Array.isArray(fields.tools);
  const written = isListed ? (options.tools ?? []).map(({ text }) => text) : undefined;
  const header = { fields, entries: written?.filter((entry) => !known.tools.includes(entry)) };
  for (const format of FORMATS) {
    const sign = format.recognise(header);
    if (!sign) continue;
    const tools = format.tools(header);
    if (isReadersKey(readers, sign) && !tools?.restricts) continue;
    const listed = tools && [...tools.tools, ...(written ?? []).filter((entry) => known.tools.includes(entry))];
    const model = translateModel(fields.model, known);
    const renamed = new Set(Object.keys(fields));
    const changeOf = ([key, newKey]: [string, string | undefined]): FieldChange =>
      newKey && renamed.size < renamed.add(newKey).size ? { key, newKey } : { key };
    const changes = [
      ...(fields.name === undefined && definition.scope !== 'plugin'
        ? [{ key: 'name', value: definition.id.replace(/\.agent$/, '') }]
        : []),
      ...(listed && listed.join() !== written?.join() ? [{ key: 'tools', value: listed }] : []),
      ...(model ? [{ key: 'model', value: model }] : []),
      ...Object.entries(format.keys)
        .filter(([key]) => key in fields && !isReadersKey(readers, key))
        .map(changeOf),
    ];
    return { format, sign, tools, changes };
  }
  return undefined;
}
