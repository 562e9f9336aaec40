// A rule's text, example and check share a file, but V8 must read all of the command's source at every start. So the
// command's bundle keeps the text, and the checks that few repositories need, in chunks that load on first use.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import fastGlob from 'fast-glob';
import type { Plugin } from 'rolldown';
import { parseAst } from 'rolldown/parseAst';

const TEXT = ['summary', 'explanation', 'example'];
const CHECKS = ['checkFile', 'checkAgent'];

/** The rare triggers. A rule that has no others goes into the chunk of its first. */
const CHECK_CHUNKS: Record<string, string> = {
  'irregular-header': 'faults',
  'faulty-name-or-description': 'faults',
  'fields-in-prompt': 'faults',
  'little-prompt': 'faults',
  'not-utf-8': 'faults',
  skipped: 'faults',
  import: 'faults',
  hooks: 'hooks',
  policy: 'policy',
};

function checkChunkOf(code: string): string | undefined {
  const triggers = /^ {2}when: \[(.*)\],$/m.exec(code)?.[1]?.match(/[\w-]+/g) ?? [];
  const chunks = triggers.map((trigger) => CHECK_CHUNKS[trigger]);
  return chunks.every(Boolean) ? chunks[0] : undefined;
}

const RULE_FILES = fastGlob
  .sync('src/rules/*/*.ts', {
    cwd: fileURLToPath(new URL('../..', import.meta.url)),
    ignore: ['**/support/**'],
    absolute: true,
  })
  .map((file) => path.resolve(file));

const CHUNK = 'rules-';
const FALLBACK = '\0rule-fallback-';

const gettersFrom = (chunk: string, keys: string[]): string[] =>
  keys.map((key) => `get ${key}() { return AT_ONCE(import('${CHUNK}${chunk}'))[this.id]?.${key}; }`);

/** The prototype that supplies a rule's deferred parts. */
const fallbackFor = (chunk: string): string =>
  chunk === 'text'
    ? `export default { ${gettersFrom(chunk, TEXT)} };`
    : `import text from '${FALLBACK}text'; export default { __proto__: text, ${gettersFrom(chunk, CHECKS)} };`;

/** A rule file whose rule has only some of its properties, after `lead`. */
function withOnly(code: string, keeps: (key: string) => boolean, lead = ''): string {
  const declared = parseAst(code, { lang: 'ts' }).body.at(-1);
  const rule =
    declared?.type === 'ExportNamedDeclaration' && declared.declaration?.type === 'VariableDeclaration'
      ? declared.declaration.declarations[0]?.init
      : undefined;
  if (rule?.type !== 'ObjectExpression') throw new Error('A rule file must end with its rule.');
  const kept = rule.properties
    .map(({ start, end }) => code.slice(start, end))
    .filter((property) => keeps(property.split(/\W/)[0] as string));
  return `${code.slice(0, rule.start)}{ ${lead} ${kept.join(',')} };`;
}

function withoutDeferredParts(code: string): string {
  const chunk = checkChunkOf(code);
  const deferred = chunk ? [...TEXT, ...CHECKS] : TEXT;
  const rest = withOnly(code, (key) => !deferred.includes(key), '__proto__: fallback,');
  return `import fallback from '${FALLBACK}${chunk ?? 'text'}';\n${rest}`;
}

const partOf = (code: string, chunk: string): string =>
  withOnly(code, (key) => (chunk === 'text' ? TEXT : CHECKS).includes(key)).replace(
    /export const \w+: Rule =/,
    'export default',
  );

const entryOf = (chunk: string): string =>
  RULE_FILES.filter((file) => chunk === 'text' || checkChunkOf(readFileSync(file, 'utf8')) === chunk)
    .map((file) => `export { default as "${path.basename(file, '.ts')}" } from ${JSON.stringify(`${file}?${chunk}`)};`)
    .join('\n');

export const deferredRuleParts: Plugin = {
  name: 'deferred-rule-parts',
  resolveId: (source) =>
    source.startsWith(FALLBACK) || source.startsWith(CHUNK) || /\.ts\?\w+$/.test(source) ? source : null,
  load(id) {
    if (id.startsWith(FALLBACK)) return fallbackFor(id.slice(FALLBACK.length));
    if (id.startsWith(CHUNK)) return entryOf(id.slice(CHUNK.length));
    const [file = '', chunk] = id.split('?');
    if (!RULE_FILES.includes(file)) return null;
    const code = readFileSync(file, 'utf8');
    return { code: chunk ? partOf(code, chunk) : withoutDeferredParts(code), moduleType: 'ts' };
  },
  // In CommonJS, a dynamic import is a `require` inside a promise.
  renderChunk(code) {
    const direct = code.replace(/AT_ONCE\(Promise\.resolve\(\)\.then\(\(\) => (require\("[^"]+"\))\)\)/g, '$1');
    if (direct.includes('AT_ONCE')) throw new Error('Rolldown now writes dynamic imports in another way.');
    return direct;
  },
};
