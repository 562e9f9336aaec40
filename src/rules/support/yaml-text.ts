import { isYamlError } from '../../parse/yaml/node.ts';
import { parseYaml } from '../../parse/yaml/parse.ts';

export function quoted(text: string): string {
  const readsBetterInSingleQuotes = /["\\]/.test(text) && !/[\r\n]/.test(text);
  return readsBetterInSingleQuotes ? `'${text.replaceAll("'", "''")}'` : JSON.stringify(text);
}

/** Text as a YAML value, quoted unless it reads back the same both as written and through Claude Code's repair. */
export function scalar(text: string): string {
  const parsed = /^\w[\w ,./-]*$/.test(text) ? parseYaml(`key: ${text}\n`) : undefined;
  return parsed && !isYamlError(parsed) && parsed.entries?.[0]?.node.value === text ? text : quoted(text);
}
