import { maskSecrets } from './secrets.js';

const SECRET_BLOCK = /^([ \t-]*)(?:env|headers):(.*)/;

const stars = (text: string): string => text.replace(/\S/g, '*');

/** Header text fit to print, valid or not: values under `env` and `headers` are hidden too. Keeps the length. */
export function maskYaml(text: string): string {
  if (!/env|headers/.test(text)) return maskSecrets(text);
  let blockIndent: number | undefined;
  const lines = maskSecrets(text)
    .split('\n')
    .map((line) => {
      if (blockIndent !== undefined && line.trim() !== '') {
        if (line.search(/\S/) > blockIndent)
          return line.replace(/^(\s*[\w-]+:)?(.*)/, (_, key = '', value) => key + stars(value));
        blockIndent = undefined;
      }
      const block = SECRET_BLOCK.exec(line);
      if (block) blockIndent = block[1]?.length;
      return line.replace(
        /((?:env|headers)"?: *\{)((?:\$\{\w+\}|[^}])*)/g,
        (_, opening, values) => opening + stars(values),
      );
    });
  return lines.join('\n');
}
