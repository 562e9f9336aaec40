import { readdirSync, readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';

const EDITOR_ONLY = new Set(['description', 'title', 'examples']);

/** Compiles schemas/ ahead of time, since compiling at start-up costs more than a whole run. */
export function generateValidators(): string {
  const schemas = readdirSync('schemas').map((file) => ({
    $id: file,
    ...JSON.parse(readFileSync(`schemas/${file}`, 'utf8'), (key, value) =>
      EDITOR_ONLY.has(key) && (typeof value === 'string' || Array.isArray(value)) ? undefined : value,
    ),
  }));
  const ajv = new Ajv({
    schemas,
    allErrors: true,
    verbose: true,
    messages: false,
    inlineRefs: false,
    allowUnionTypes: true,
    strictTypes: false,
    keywords: ['expected'],
    code: { source: true, esm: true },
  });
  const code = standalone.default(ajv, {
    header: 'agent.schema.json',
    agentsFlag: 'agents-flag.schema.json',
    config: 'config.schema.json',
    baselineEntry: 'baseline-entry.schema.json',
    settings: 'context.schema.json#/definitions/settings',
    manifest: 'context.schema.json#/definitions/manifest',
    marketplace: 'context.schema.json#/definitions/marketplace',
    mcpConfig: 'context.schema.json#/definitions/mcpConfig',
  });
  if (code.includes('require(')) throw new Error("A schema keyword needs Ajv's run-time helpers; use another keyword.");
  return code;
}
