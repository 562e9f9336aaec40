import { parseFullYaml } from './full.ts';
import type { YamlError, YamlNode } from './node.ts';
import { parseSimpleYaml } from './simple.ts';

/** `base` is where `text` starts in its file. */
export const parseYaml = (text: string, base = 0): YamlNode | YamlError =>
  parseSimpleYaml(text, base) ?? parseFullYaml(text, (offset) => base + offset);
