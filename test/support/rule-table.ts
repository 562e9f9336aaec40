import path from 'node:path';
import { expect } from 'vitest';
import { lint, planFixes } from '../../src/index.ts';
import { AGENT, agent, hostWith } from './run.ts';

/*
 * A file in test/rules/ exports `{ 'rule-id': { valid: [INPUT…], invalid: [[INPUT, SEVERITY, MORE?]…] } }`.
 *
 * INPUT     header lines to add to a clean agent, or files by path. Two keys are not files: `config` is the
 *           configuration, and `options` goes to `lint`. «Marks» in the text are exactly the ranges to be reported.
 * SEVERITY  of every mark, or a list with one for each.
 * MORE      says       what each message must hold, or a list with one for each
 *           safe       the changed text after `--fix`, in the form of INPUT; `unsafe` likewise for `--unsafe-fixes`.
 *                      With neither, no fix may be offered.
 *           on         `path` or `path 1:2-1:3`, where there is no text to mark
 *           asWritten  true where saving the file with a byte-order mark and CRLF rightly changes the result
 */

export const SETTINGS = '.claude/settings.json';
export const MANIFEST = '.claude-plugin/plugin.json';

export const file = (text) => ({ [AGENT]: text });
export const header = (lines, opening = '---') => file(`${opening}\n${lines}\n---\nReview the change.\n`);
export const withLines = (lines, more = {}) => ({ [AGENT]: agent(lines), ...more });
export const withPrompt = (body, lines = 'tools: Read') => file(agent(lines, 'reviewer', `${body}\n`));
export const withSettings = (settings, lines = '') =>
  withLines(lines, { [SETTINGS]: typeof settings === 'string' ? settings : JSON.stringify(settings) });
/** For a finding on the agent as a whole, which is put on its opening line. */
export const markOpening = (text) => text.replace('---', '«---»');

const filesOf = (input) => (typeof input === 'string' ? withLines(input) : input);

/** The same case with its agent in a plugin called `kit`. */
export function inPlugin(input) {
  const { [AGENT]: text, ...others } = filesOf(input);
  return { [MANIFEST]: '{ "name": "kit" }', ...(text !== undefined && { 'agents/reviewer.md': text }), ...others };
}

const mapTexts = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([name, it]) => [name, typeof it === 'string' ? change(it, name) : it]));
const unmarked = (text) => text.replace(/[«»]/g, '');
const asOnWindows = (text, name) => (name.endsWith('.md') ? `\ufeff${text.replaceAll('\n', '\r\n')}` : text);
const shownPath = (name) => name.replace(/^~\//, '../home/');

function marksIn(name, text) {
  const positionOf = (offset) => {
    const lines = unmarked(text.slice(0, offset)).split('\n');
    return `${lines.length}:${lines.at(-1).length + 1}`;
  };
  return [...text.matchAll(/«[^»]*»/g)].map(
    ({ 0: mark, index }) => `${shownPath(name)} ${positionOf(index)}-${positionOf(index + mark.length)}`,
  );
}

function open(rule, input, save = (text) => text) {
  const { config, options = {}, ...marked } = filesOf(input);
  const files = mapTexts(marked, (text, name) => save(unmarked(text), name));
  const whole = { ...(rule.severity === 'off' && { rules: { [rule.id]: 'warning' } }), ...config };
  if (Object.keys(whole).length > 0) files['agentlint.json'] = JSON.stringify(whole);
  const all = { host: hostWith(files), ...mapTexts(options, unmarked) };
  const texts = Object.entries({ ...marked, '<--agents>': options.agents }).filter(([, it]) => typeof it === 'string');
  return {
    options: all,
    marks: texts.flatMap(([name, text]) => marksIn(name, text)),
    found: lint(all).diagnostics.filter(({ ruleId }) => ruleId === rule.id),
  };
}

export function expectValid(rule, input) {
  const { marks, found } = open(rule, input);
  expect(marks, 'marks in a valid case').toEqual([]);
  expect(found).toEqual([]);
}

export function expectInvalid(rule, [input, severity, { says = '', safe, unsafe, on, asWritten } = {}]) {
  const nth = (value, index) => (Array.isArray(value) ? value[index] : value);
  for (const save of asWritten ? [(text) => text] : [(text) => text, asOnWindows]) {
    const { options, marks, found } = open(rule, input, save);
    const places = on ? [on.includes(' ') ? on : `${on} 1:1-1:1`] : marks;
    expect(places, 'marks in an invalid case').not.toEqual([]);
    const actual = found.map((it) => ({
      at: `${it.file} ${it.line}:${it.column}-${it.endLine}:${it.endColumn}`,
      severity: it.severity,
      message: it.message,
    }));
    expect(actual).toEqual(
      places.map((at, index) => ({
        at,
        severity: nth(severity, index),
        message: expect.stringContaining(nth(says, index)),
      })),
    );

    const fixed = safe ?? unsafe;
    const offered = new Set(found.flatMap(({ fix }) => fix?.safety ?? []));
    expect([...offered], 'fixes offered').toEqual(fixed === undefined ? [] : [safe === undefined ? 'unsafe' : 'safe']);
    if (fixed === undefined) continue;
    const { changes } = planFixes({ ...options, unsafeFixes: safe === undefined });
    const after = changes.map((it) => [path.relative(options.host.cwd, it.path), Buffer.from(it.after).toString()]);
    expect(after).toEqual(
      Object.entries(mapTexts(filesOf(fixed), save)).map(([name, it]) => [path.normalize(name), it]),
    );
  }
}
