// A rule's text, example and check share a file, but V8 must read all of the command's source at every start. So the
// command's bundle keeps the text, and the checks that few repositories need, in chunks that load on first use.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import fastGlob from 'fast-glob';
import type { Plugin } from 'rolldown';
import { parseAst } from 'rolldown/parseAst';

const PARTS = { text: ['summary', 'explanation', 'example'], checks: ['checkFile', 'checkAgent'] };
type Part = keyof typeof PARTS;

const HAS_RARE_CHECKS =
  /^ {2}when: \['(?:irregular-header|policy|hooks|fields-in-prompt|little-prompt|import)'(?:, 'not-utf-8')?\],$/m;
const RULE_FILES = fastGlob
  .sync('src/rules/*/*.ts', {
    cwd: fileURLToPath(new URL('../..', import.meta.url)),
    ignore: ['**/support/**'],
    absolute: true,
  })
  .map((file) => path.resolve(file));

const FALLBACK = '\0rule-fallback';
const FALLBACK_CODE = `export default {${Object.entries(PARTS).flatMap(([part, keys]) =>
  keys.map((key) => `get ${key}() { return AT_ONCE(import('rule-${part}'))[this.id]?.${key}; }`),
)}};`;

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
  const isRare = HAS_RARE_CHECKS.test(code);
  const deferred = isRare ? [...PARTS.text, ...PARTS.checks] : PARTS.text;
  const absent = isRare ? [] : PARTS.checks.filter((key) => !code.includes(`  ${key}(`));
  const lead = `__proto__: fallback, ${absent.map((key) => `${key}: undefined,`).join('')}`;
  return `import fallback from '${FALLBACK}';\n${withOnly(code, (key) => !deferred.includes(key), lead)}`;
}

const partOf = (code: string, part: Part): string =>
  withOnly(code, (key) => PARTS[part].includes(key)).replace(/export const \w+: Rule =/, 'export default');

const chunkOf = (part: Part): string =>
  RULE_FILES.filter((file) => part === 'text' || HAS_RARE_CHECKS.test(readFileSync(file, 'utf8')))
    .map((file) => `export { default as "${path.basename(file, '.ts')}" } from ${JSON.stringify(`${file}?${part}`)};`)
    .join('\n');

export const deferredRuleParts: Plugin = {
  name: 'deferred-rule-parts',
  resolveId: (source) =>
    source === FALLBACK || /^rule-(?:text|checks)$|\?(?:text|checks)$/.test(source) ? source : null,
  load(id) {
    if (id === FALLBACK) return FALLBACK_CODE;
    if (id === 'rule-text' || id === 'rule-checks') return chunkOf(id.slice('rule-'.length) as Part);
    const [file = '', part] = id.split('?');
    if (!RULE_FILES.includes(file)) return null;
    const code = readFileSync(file, 'utf8');
    return { code: part ? partOf(code, part as Part) : withoutDeferredParts(code), moduleType: 'ts' };
  },
  // In CommonJS, a dynamic import is a `require` inside a promise.
  renderChunk(code) {
    const direct = code.replace(/AT_ONCE\(Promise\.resolve\(\)\.then\(\(\) => (require\("[^"]+"\))\)\)/g, '$1');
    if (direct.includes('AT_ONCE')) throw new Error('Rolldown now writes dynamic imports in another way.');
    return direct;
  },
};
