import { parseFullYaml } from './full.js';
import type { YamlError, YamlNode } from './node.js';
import { parseSimpleYaml } from './simple.js';

/** `base` is where `text` starts in its file. */
export const parseYaml = (text: string, base = 0): YamlNode | YamlError =>
  parseSimpleYaml(text, base) ?? parseFullYaml(text, (offset) => base + offset);
