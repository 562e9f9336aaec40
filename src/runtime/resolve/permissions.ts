// What happens when an agent calls a tool that it holds. Source: observed; the sandbox rests on the docs.
import { type Access, accessOf } from '../../spec/tools.ts';
import { remember } from '../../text/values.ts';
import { namesTool, type PermissionRule, RULE_KINDS, type RuleKind } from '../context/permission-rules.ts';
import type { Settings } from '../context/settings.ts';
import { type Call, sessionKindOf } from './call.ts';

export type CallOutcome = 'runs' | 'asks' | 'refused';

/**
 * The fate of an ordinary call: a read or write inside the project, or a command that is not read-only, which no rule
 * about particular paths, commands or hosts matches.
 */
export interface Permission {
  tool: string;
  access: Access;
  outcome: CallOutcome;
  cause: { kind: 'reading' | 'mode' | 'safety-check' | 'sandbox' } | { kind: 'rule'; rule: PermissionRule };
  /** Why a call that would ask is refused instead. */
  unanswered?: 'headless' | 'dontAsk';
  /** Every rule that binds the tool. */
  rules: PermissionRule[];
}

const WHOLE_PROJECT = /^(?:\.\/|\/\/)?\*\*(?:\/\*)?$/;

/** Whether a rule that binds a tool decides every ordinary call to it. */
function decidesAll(rule: PermissionRule, tool: string): boolean {
  const { name, specifier, layer } = rule;
  if (specifier === undefined) return !tool.startsWith('mcp__') || namesTool(rule, tool);
  if (name === 'WebFetch') return specifier === 'domain:*';
  // One leading slash is the folder that the settings belong to.
  const isFromProject = specifier === '/**' && (layer.scope === 'project' || layer.scope === 'local');
  return (name === 'Read' || name === 'Edit') && (isFromProject || WHOLE_PROJECT.test(specifier));
}

/** In the order in which they are consulted. */
export function rulesBinding({ rules }: Settings, tool: string, call: Call): PermissionRule[] {
  const onPaths = (name: string) => rules.about(name).filter(({ specifier }) => specifier);
  const borrowed =
    accessOf(tool) === 'write'
      ? [...onPaths('Edit'), ...rules.about('Read').filter(({ kind }) => kind === 'deny')]
      : tool === 'Grep'
        ? onPaths('Read')
        : tool === 'Monitor'
          ? rules.about('Bash').filter(({ kind }) => kind !== 'allow')
          : [];
  return [...new Set([...rules.about(tool), ...borrowed])]
    .filter(({ kind, layer }) => !(call.untrusted && kind === 'allow' && layer.scope === 'project'))
    .sort((a, b) => RULE_KINDS.indexOf(a.kind) - RULE_KINDS.indexOf(b.kind));
}

const refusals = new WeakMap<Settings, Map<string, boolean>>();

/** No mode and nobody's answer lets an ordinary call through. */
export const isRefusedByRule = (settings: Settings, tool: string): boolean =>
  remember(
    remember(refusals, settings, () => new Map()),
    tool,
    () => rulesBinding(settings, tool, {}).some((rule) => rule.kind === 'deny' && decidesAll(rule, tool)),
  );

const runsInSandbox = (settings: Settings): boolean =>
  settings.get('sandbox', 'enabled')?.value === true &&
  settings.get('sandbox', 'autoAllowBashIfSandboxed')?.value !== false;

function decide(
  settings: Settings,
  tool: string,
  mode: string,
  rules: PermissionRule[],
): [CallOutcome, Permission['cause']] {
  const access = accessOf(tool);
  const ruleOf = (kind: RuleKind) => rules.find((rule) => rule.kind === kind && decidesAll(rule, tool));
  const [denial, question, approval] = RULE_KINDS.map(ruleOf);
  if (denial) return ['refused', { kind: 'rule', rule: denial }];
  if (question) return ['asks', { kind: 'rule', rule: question }];
  if (access === 'read') return ['runs', { kind: 'reading' }];
  if (access === 'write' && mode === 'plan') return ['asks', { kind: 'mode' }];
  // Auto mode sets aside a rule that allows every command.
  if (approval && !(mode === 'auto' && access === 'shell')) return ['runs', { kind: 'rule', rule: approval }];
  if (mode === 'bypassPermissions' || (access === 'write' && (mode === 'acceptEdits' || mode === 'auto')))
    return ['runs', { kind: 'mode' }];
  if (tool === 'Bash' && mode !== 'plan' && runsInSandbox(settings)) return ['runs', { kind: 'sandbox' }];
  return mode === 'auto' ? ['runs', { kind: 'safety-check' }] : ['asks', { kind: 'mode' }];
}

/** Undefined for a tool that gives no kind of access. */
export function permissionFor(settings: Settings, tool: string, mode: string, call: Call): Permission | undefined {
  const access = accessOf(tool);
  if (!access) return undefined;
  const rules = rulesBinding(settings, tool, call);
  const [outcome, cause] = decide(settings, tool, mode, rules);
  const unanswered = mode === 'dontAsk' ? mode : sessionKindOf(call) === 'headless' ? 'headless' : undefined;
  return outcome === 'asks' && unanswered
    ? { tool, access, outcome: 'refused', cause, unanswered, rules }
    : { tool, access, outcome, cause, rules };
}
