import { readdirSync, readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import type { LazySchema } from '../../src/lazy/schema-names.ts';

const EDITOR_ONLY = new Set(['description', 'title', 'examples']);

const LAZY_SCHEMAS: Record<LazySchema, string> = {
  hooks: 'hooks',
  mcpServers: 'mcpServers',
  agentsFlag: 'agents-flag.schema.json',
  config: 'config.schema.json',
  baselineEntry: 'baseline-entry.schema.json',
  settings: 'context.schema.json#/definitions/settings',
  manifest: 'context.schema.json#/definitions/manifest',
  marketplace: 'context.schema.json#/definitions/marketplace',
  marketplaceEntry: 'context.schema.json#/definitions/marketplaceEntry',
  mcpConfig: 'context.schema.json#/definitions/mcpConfig',
};

const withoutProse = (key: string, value: unknown): unknown =>
  EDITOR_ONLY.has(key) && (typeof value === 'string' || Array.isArray(value)) ? undefined : value;

const read = (file: string) => ({ $id: file, ...JSON.parse(readFileSync(`schemas/${file}`, 'utf8'), withoutProse) });

/** Compiles schemas/ ahead of time, since compiling at start-up costs more than a whole run. Gives code by file. */
export function generateValidators(): Record<string, string> {
  const header = read('agent.schema.json');
  const { properties, definitions } = header;
  const ajv = new Ajv({
    schemas: [
      ...readdirSync('schemas').map(read),
      // Hooks and servers make up most of the code and few headers have them, so they are checked apart.
      { ...header, $id: 'flat', definitions: {}, properties: { ...properties, hooks: true, mcpServers: true } },
      ...['hooks', 'mcpServers'].map((field) => ({
        $id: field,
        definitions,
        properties: { [field]: properties[field] },
      })),
    ],
    allErrors: true,
    verbose: true,
    messages: false,
    inlineRefs: false,
    allowUnionTypes: true,
    strictTypes: false,
    keywords: ['expected'],
    code: { source: true, esm: true },
  });
  const compile = (reference: string) => {
    const code = standalone.default(ajv, { check: reference });
    if (code.includes('require('))
      throw new Error("A schema keyword needs Ajv's run-time helpers; use another keyword.");
    return code;
  };
  const vocabulary = Object.entries({
    FIELD_NAMES: Object.keys(properties),
    HOOK_EVENTS: Object.keys(definitions.hooks.properties),
    PERMISSION_MODES: properties.permissionMode.enum,
    EFFORT_LEVELS: properties.effort.else.enum,
  }).map(([name, words]) => `export const ${name} = ${JSON.stringify(words)};`);
  return Object.fromEntries([
    ['src/spec/header-schema.generated.js', [compile('flat'), ...vocabulary].join('\n')],
    ...Object.entries(LAZY_SCHEMAS).map(([name, reference]) => [`src/lazy/${name}.generated.js`, compile(reference)]),
  ]);
}
