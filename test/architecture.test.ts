import fs from 'node:fs';
import path from 'node:path';
import fastGlob from 'fast-glob';
import { expect, test } from 'vitest';
import { generatedDocs } from '../scripts/support/generated-docs.ts';
import { RULES } from '../src/rules/index.ts';
import { groupBy } from '../src/text/values.ts';

const LAYERS = [
  'launch',
  'lazy',
  'text',
  'host',
  'spec',
  'parse',
  'runtime',
  'rules',
  'config',
  'engine',
  'commands',
  'reporters',
  'verify',
  'lsp',
  'cli',
  'index.ts',
  'bin.ts',
];

const imports = fastGlob.sync('**/*.ts', { cwd: 'src' }).flatMap((file) =>
  [...fs.readFileSync(path.join('src', file), 'utf8').matchAll(/(?:from |import\()'([^']+)'/g)].map(([, target]) => ({
    file,
    target: target.startsWith('.') ? path.posix.join(path.posix.dirname(file), target) : target,
  })),
);
const layerOf = (file) => LAYERS.indexOf(file.split('/')[0]);

test('each folder imports only those above it', () => {
  expect(imports.filter(({ file }) => layerOf(file) < 0)).toEqual([]);
  expect(imports.filter(({ file, target }) => layerOf(target) > layerOf(file))).toEqual([]);
});

test('no files import each other in a circle, even for types', () => {
  const importsOf = groupBy(imports, ({ file }) => file);
  const cleared = new Set();
  const circlesFrom = (file, trail) => {
    if (trail.includes(file)) return [[...trail.slice(trail.indexOf(file)), file].join(' > ')];
    if (cleared.has(file)) return [];
    cleared.add(file);
    return (importsOf.get(file) ?? []).flatMap(({ target }) => circlesFrom(target, [...trail, file]));
  };
  expect([...importsOf.keys()].flatMap((file) => circlesFrom(file, []))).toEqual([]);
});

test('every outcome has a rule that subscribes to it', () => {
  const kinds = fastGlob
    .sync('src/rules/outcomes/*.ts')
    .flatMap((file) => fs.readFileSync(file, 'utf8').match(/interface \w+Outcomes\b.*?\n}/gs) ?? [])
    .flatMap((declaration) => declaration.match(/(?<=^ {2})\w+(?=:)/gm));
  expect(kinds.sort()).toEqual([...new Set(RULES.flatMap(({ on = {} }) => Object.keys(on)))].sort());
});

test('the model and the rules reach the machine only through the host', () => {
  const isPure = (file) => /^(text|spec|parse|runtime|rules|config|engine|commands|reporters)\//.test(file);
  expect(
    imports.filter(({ file, target }) => isPure(file) && /^node:(fs|os|child_process|http|net)/.test(target)),
  ).toEqual([]);
});

test('every rule has a file of its name, and every such file is a listed rule', () => {
  const files = fastGlob
    .sync('*/*.ts', { cwd: 'src/rules', ignore: ['support/**', 'outcomes/**'] })
    .map((file) => path.basename(file, '.ts'));
  expect(RULES.map(({ id }) => id).sort()).toEqual(files.sort());
});

test('the rule reference and the output shown in the docs are current (npm run docs)', async () => {
  for (const [file, text] of await generatedDocs()) expect(fs.readFileSync(file, 'utf8'), file).toBe(text);
});

test('no recipe that we ship can fetch the unrelated package of our name', () => {
  const shipped = fastGlob.sync(['docs/*.md', 'src/**/*.ts', 'action.yml', '.pre-commit-hooks.yaml']);
  const fetches = (file) =>
    /(?<!never `)(?:npx|dlx|bunx|npm (?:i|install|exec))(?: -[\w-]+)* agentlint/.test(
      fs.readFileSync(file, 'utf8').replaceAll('npx --no -- ', ''),
    );
  expect(shipped.filter(fetches)).toEqual([]);
});
