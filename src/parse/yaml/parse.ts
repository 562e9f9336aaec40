import { parseFullYaml } from './full.js';
import type { YamlError, YamlNode } from './node.js';
import { parseSimpleYaml } from './simple.js';

/** `toFile` turns an offset in `text` into one in the file. */
export const parseYaml = (
  text: string,
  toFile: (offset: number) => number = (offset) => offset,
): YamlNode | YamlError => parseSimpleYaml(text, toFile) ?? parseFullYaml(text, toFile);
