import { readdirSync, readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';

const EDITOR_ONLY = new Set(['description', 'title', 'examples']);

const withoutProse = (key: string, value: unknown): unknown =>
  EDITOR_ONLY.has(key) && (typeof value === 'string' || Array.isArray(value)) ? undefined : value;

/** Compiles schemas/ ahead of time, since compiling at start-up costs more than a whole run. Gives code by file. */
export function generateValidators(): Record<string, string> {
  const read = (file: string) => ({ $id: file, ...JSON.parse(readFileSync(`schemas/${file}`, 'utf8'), withoutProse) });
  const header = read('agent.schema.json');
  const { hooks, mcpServers } = header.properties;
  const ajv = new Ajv({
    schemas: [
      ...readdirSync('schemas').map(read),
      // Hooks and servers make up most of the code and few headers have them, so they are checked apart.
      { ...header, $id: 'flat', definitions: {}, properties: { ...header.properties, hooks: true, mcpServers: true } },
      { $id: 'nested', definitions: header.definitions, properties: { hooks, mcpServers } },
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
  const compile = (exports: Record<string, string>) => {
    const code = standalone.default(ajv, exports);
    if (code.includes('require('))
      throw new Error("A schema keyword needs Ajv's run-time helpers; use another keyword.");
    return code;
  };
  const context = ['settings', 'manifest', 'marketplace', 'mcpConfig'].map((name) => [
    name,
    `context.schema.json#/definitions/${name}`,
  ]);
  return {
    'src/spec/header-validator.generated.js': compile({ flatFields: 'flat' }),
    'src/lazy/context-validators.generated.js': compile({
      ...Object.fromEntries(context),
      config: 'config.schema.json',
      baselineEntry: 'baseline-entry.schema.json',
    }),
    'src/lazy/nested-validators.generated.js': compile({
      nestedFields: 'nested',
      agentsFlag: 'agents-flag.schema.json',
    }),
  };
}
