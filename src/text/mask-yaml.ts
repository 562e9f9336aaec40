import { maskSecrets } from './secrets.js';

const SECRET_BLOCK = /^([ \t-]*)(["']?(?:env|headers)["']?[ \t]*:)(.*)/;
/** It may run over several lines, as when it was pasted from JSON. */
const SECRET_MAP =
  /((?:env|headers)["']?[ \t]*:\s{0,80}(?:&[\w-]{1,80}\s{1,80})?\{)((?:\$\{\w+\}|"[^"\n]*"|'[^'\n]*'|[^}])*)/g;

const stars = (text: string): string => text.replace(/\S/g, '*');

/** An alias can bring a value from anywhere under `env` or `headers`. */
function anchorsOfSecrets(text: string): Set<string> {
  const first = text.includes('&') ? text.search(/\b(?:env|headers)["']?[ \t]*:/) : -1;
  return new Set(first < 0 ? [] : text.slice(first).match(/(?<=[\s,[]\*)[\w-]+/g));
}

/** YAML or JSON fit to print, valid or not: values under `env` and `headers` are hidden too. Keeps the length. */
export function maskYaml(text: string, anchors = anchorsOfSecrets(text)): string {
  if (anchors.size === 0 && !text.includes('env') && !text.includes('headers')) return maskSecrets(text);
  let blockIndent: number | undefined;
  const lines = maskSecrets(text)
    .replace(SECRET_MAP, (_, opening, values) => opening + stars(values))
    .split('\n')
    .map((line) => {
      if (blockIndent !== undefined && line.trim() !== '') {
        const indent = line.search(/\S/);
        if (indent > blockIndent || (indent === blockIndent && line.startsWith('- ', indent)))
          return line.replace(/^(\s*[\w-]+:)?(.*)/, (_, key = '', value) => key + stars(value));
        blockIndent = undefined;
      }
      const anchor = [...line.matchAll(/&([\w-]+)/g)].find(([, name = '']) => anchors.has(name));
      if (anchor) {
        blockIndent = line.search(/\S/);
        const end = anchor.index + anchor[0].length;
        return line.slice(0, end) + stars(line.slice(end));
      }
      return line.replace(SECRET_BLOCK, (whole, lead, key, value) => {
        blockIndent = lead.length;
        return /^\s*\{/.test(value) ? whole : lead + key + stars(value);
      });
    });
  return lines.join('\n');
}

/** How far up a value's key may be. */
const CONTEXT_CHARACTERS = 4096;

/** A part of YAML or JSON, masked in the light of the keys above it and of the whole of a value that it cuts. */
export function maskedSlice(text: string, start: number, end: number): string {
  const from = Math.max(0, start - CONTEXT_CHARACTERS);
  const context = text.slice(from, end + CONTEXT_CHARACTERS / 8);
  return maskYaml(context, context.includes('&') ? anchorsOfSecrets(text) : undefined).slice(start - from, end - from);
}
