import type { MarkdownDocument } from '../../parse/document.ts';
import { type QuotedLine, untab } from '../../parse/repair.ts';
import { isYamlError } from '../../parse/yaml/node.ts';
import { parseYaml } from '../../parse/yaml/parse.ts';
import { FIELD_NAMES, FREE_TEXT_FIELDS } from '../../spec/fields.ts';
import { type Edit, replace } from '../../text/edit.ts';
import { isRecord } from '../../text/values.ts';
import { quoted } from './yaml-text.ts';

export interface RepairEffects {
  /** Lines that are not valid YAML, and so set the repair off. */
  causes: QuotedLine[];
  /** Fields that were valid, and that the repair turns into other text. */
  damaged: QuotedLine[];
  /** Makes the header valid, keeping what the repair gives everywhere but in the damaged fields. */
  edits: Edit[];
}

/** Undefined when the header is valid as written, or beyond repair. */
export function repairEffects({ header, fault, fields }: MarkdownDocument): RepairEffects | undefined {
  if (fault || !header?.repair) return undefined;
  const effects: RepairEffects = { causes: [], damaged: [], edits: header.repair.tabs.map(untab) };
  for (const line of header.repair.quoted) {
    const alone = parseYaml(`key: ${line.value}`);
    const usesAnchor =
      /^\*[\w-]+\s*$/.test(line.value) &&
      header.repair.quoted.some(({ value }) => value.includes(`&${line.value.slice(1).trim()}`));
    if (isYamlError(alone) && !usesAnchor) {
      effects.causes.push(line);
      effects.edits.push(replace(line, quoted(line.value)));
    } else if (!isYamlError(alone) && isRecord(alone.value) && alone.value.key === line.value) continue;
    else if (FREE_TEXT_FIELDS.includes(line.key) || !/\s#|^[{&*!#]/.test(line.value))
      effects.edits.push(replace(line, quoted(line.value)));
    else if (FIELD_NAMES.includes(line.key) && fields[line.key] === line.value) effects.damaged.push(line);
  }
  return effects;
}
