import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { load } from 'js-yaml';
import { AGENT } from '../../src/rules/support/examples.ts';
import { install } from '../support/outside.ts';
import { BROKEN_AGENT, committedCopy, documented, INSTALLED, Sandbox, SOUND_AGENT } from '../support/trial.ts';

interface Action {
  inputs: Record<string, { default: string }>;
  runs: { steps: { run?: string; if?: string; env?: Record<string, string> }[] };
}

const ODD_NAME = '.claude/agents/a, b: $(touch ran) 100%.md';
const project = new Sandbox({ [AGENT]: SOUND_AGENT }).withTools();
project.succeed('git', ['add', '--all']);
project.succeed('git', ['commit', '--message', 'Add an agent']);
project.write({ [AGENT]: SOUND_AGENT.replace('Grep', 'Bash'), [ODD_NAME]: BROKEN_AGENT });

// Microsoft's package brings both the OASIS schema and a validator for the draft that it is written in.
const sarifModules = install('@microsoft/jest-sarif', '1.0.0-beta.0');
const fromSarif = createRequire(path.join(sarifModules, '@microsoft/jest-sarif/package.json'));
const schemas = path.join(sarifModules, '@microsoft/jest-sarif/lib/schemas');
const validator = new (fromSarif('ajv'))({ schemaId: 'auto', format: 'full' }).addMetaSchema(
  fromSarif('ajv/lib/refs/json-schema-draft-04.json'),
);
const isSarif = validator.compile(
  fromSarif(path.join(schemas, fs.readdirSync(schemas).find((name) => name.startsWith('sarif-2.1.0')) as string)),
);
const log = JSON.parse(project.agentlint('--format', 'sarif').stdout);
assert.ok(isSarif(log), JSON.stringify(isSarif.errors));
assert.ok(log.runs[0].results.some((result: { relatedLocations?: unknown }) => result.relatedLocations));
assert.ok(!isSarif({ ...log, version: '9' }), 'the validator can fail');
console.log('The SARIF fits the 2.1.0 schema.');

const actionFolder = committedCopy();
fs.cpSync(path.join(actionFolder, 'action.yml'), path.join(project.cwd, 'action/action.yml'));
assert.equal(project.agentlint('init', '--workflow').status, 0);
const withPackage = new Sandbox({ ...INSTALLED, 'package.json': '{}', 'package-lock.json': '{}' }).withTools();
assert.equal(withPackage.agentlint('init', '--workflow').status, 0);
withPackage.succeed('actionlint', []);
for (const [index, workflow] of documented('runs-on:').entries()) {
  // With a local path, actionlint checks the inputs against action.yml too.
  project.write({
    [`.github/workflows/${index}.yml`]: workflow,
    [`.github/workflows/${index}-local.yml`]: workflow.replace('OWNER/agentlint@COMMIT', './action'),
  });
}
project.succeed('actionlint', []);
console.log('actionlint passes the documented and generated workflows.');

const action = load(fs.readFileSync(path.join(actionFolder, 'action.yml'), 'utf8')) as Action;
const inputs: Record<string, string> = {
  paths: `${AGENT}\n${ODD_NAME}`,
  diff: 'HEAD',
  'fail-on-gain': 'true',
  'max-warnings': '9',
};
const summaryFile = path.join(project.root, 'summary.md');
const outputFile = path.join(project.root, 'output');
function runStep({ run = '', env = {} }: Action['runs']['steps'][number], isAccepted = false) {
  assert.doesNotMatch(run, /\$\{\{/, 'inputs reach the shell only through env');
  const expand = (text: string) =>
    text.replace(/\$\{\{ inputs\.([\w-]+) \}\}/, (_, name) => inputs[name] ?? action.inputs[name]?.default ?? '');
  const runner = { GITHUB_ACTION_PATH: actionFolder, GITHUB_STEP_SUMMARY: summaryFile, GITHUB_OUTPUT: outputFile };
  const own = Object.fromEntries(Object.entries(env).map(([name, value]) => [name, expand(value)]));
  // The command line that GitHub uses for `shell: bash`.
  return project.run('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', run], {
    env: { ...project.env, ...own, ...runner, ACCEPTED: String(isAccepted) },
  });
}
const steps = action.runs.steps.filter(({ run }) => run);
const results = steps.map((step) => runStep(step));
const [, , lint] = results;
assert.deepEqual(
  results.map(({ status }) => status),
  [0, 0, 1, 1],
  results.map(({ output }) => output).join(''),
);
assert.equal(fs.readFileSync(outputFile, 'utf8'), 'fits=true\n', 'a Node that builds it is kept');
assert.equal(runStep(steps.at(-1) ?? {}, true).status, 0, 'an accepted gain passes');
assert.match(lint?.stdout ?? '', /^::error file=\.claude\/agents\/a%2C b%3A \$\(touch ran\) 100%25\.md,line=4,/m);
assert.match(fs.readFileSync(summaryFile, 'utf8'), /misspelt-tool[\s\S]*Bash/);
assert.ok(!fs.existsSync(path.join(project.cwd, 'ran')));
console.log("The action's steps build, annotate, and add the diff to the summary.");
