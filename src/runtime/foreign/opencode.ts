// Source: opencode.ai/docs/agents, with the older `tools` and `permission` maps and the newer `permissions` list.
import { asList, isRecord, isString, once } from '../../text/values.ts';
import { toolTable } from './tool-names.ts';
import type { Format, ToolTranslation } from './translation.ts';

const tools = once(() =>
  toolTable([
    ['read', 'Read'],
    ['grep', 'Grep'],
    ['glob list', 'Glob'],
    ['edit write patch', 'Edit Write'],
    ['bash shell', 'Bash'],
    ['webfetch', 'WebFetch'],
    ['websearch', 'WebSearch'],
    ['task subagent', 'Agent'],
    ['skill', 'Skill'],
    ['todowrite', 'TodoWrite'],
  ]),
);

const READING = ['Read', 'Grep', 'Glob'];
const USUAL = [...READING, 'Edit', 'Write', 'Bash', 'WebFetch'];
const EFFECTS: unknown[] = ['allow', 'ask', 'deny'];

/** `part`: some paths or commands are denied, which a list of tools cannot say. */
type Choice = [name: string, outcome: 'on' | 'off' | 'part'];

function outcomeOf(effect: unknown): Choice[1] {
  if (isRecord(effect)) return Object.values(effect).every((it) => outcomeOf(it) === 'on') ? 'on' : 'part';
  // Claude Code asks before an edit or a command too.
  return effect === true || effect === 'allow' || effect === 'ask' ? 'on' : 'off';
}

const choicesIn = (map: unknown): Choice[] =>
  Object.entries(isRecord(map) ? map : isString(map) ? { '*': map } : {}).map(([name, it]) => [name, outcomeOf(it)]);

const rulesIn = (permissions: unknown) =>
  asList(permissions).filter(
    (rule): rule is Record<string, unknown> => isRecord(rule) && isString(rule.action) && EFFECTS.includes(rule.effect),
  );

function choiceOf({ action, resource = '*', effect }: Record<string, unknown>): Choice[] {
  if (resource === '*') return [[action as string, outcomeOf(effect)]];
  return effect === 'deny' ? [[action as string, 'part']] : [];
}

function translateTools({
  tools: switches,
  permission,
  permissions,
}: Record<string, unknown>): ToolTranslation | undefined {
  const switched = choicesIn(switches);
  const choices = [...switched, ...choicesIn(permission), ...rulesIn(permissions).flatMap(choiceOf)];
  if (choices.length === 0) return undefined;
  const toolsOf = ([name]: Choice) => tools().get(name.toLowerCase());
  const named = (wanted: boolean) =>
    choices.filter(([, it]) => (it === 'on') === wanted).flatMap((it) => toolsOf(it) ?? []);
  // OpenCode leaves the rest on, but whoever switches tools on one by one seldom means that.
  const usual = switched.some(([name, it]) => it === 'on' && name !== '*') ? READING : USUAL;
  const base = choices.some(([name, it]) => name === '*' && it !== 'on') ? [] : usual;
  const withheld = named(false);
  return {
    tools: [...new Set([...base, ...named(true)])].filter((tool) => !withheld.includes(tool)),
    lost: choices
      .filter((it) => it[1] === 'part' || (it[1] === 'on' && it[0] !== '*' && !toolsOf(it)))
      .map(([name]) => name),
    restricts: choices.some(([, it]) => it !== 'on'),
  };
}

export const openCodeFormat: Format = {
  title: 'OpenCode',
  recognise({ fields, entries }) {
    if (entries) return undefined;
    if (isRecord(fields.tools) && Object.keys(fields.tools).some((name) => tools().has(name))) return 'tools';
    if (choicesIn(fields.permission).some(([name]) => tools().has(name))) return 'permission';
    if (rulesIn(fields.permissions).length > 0) return 'permissions';
    return fields.mode === 'subagent' || fields.mode === 'primary' || fields.mode === 'all' ? 'mode' : undefined;
  },
  tools: ({ fields }) => translateTools(fields),
  keys: {
    hidden: undefined,
    maxSteps: 'maxTurns',
    mode: undefined,
    permission: undefined,
    permissions: undefined,
    steps: 'maxTurns',
    temperature: undefined,
    top_p: undefined,
  },
};
