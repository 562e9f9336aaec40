import { alternativesOf } from '../../runtime/context/matchers.ts';
import { parseMcpName } from '../../runtime/context/servers.ts';
import { TOOL_EVENTS } from '../../spec/fields.ts';
import { RENAMED_TOOLS, RETIRED_TOOLS, TOOL_NAMES, TOOLS } from '../../spec/tools.ts';
import { code, didYouMean } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { correctTool } from '../support/tool-names.ts';

function isRegularExpression(pattern: string): boolean {
  try {
    RegExp(pattern);
    return true;
  } catch {
    return false;
  }
}

/** The tool in `Bash(git tag:*)` or `Edit|Read(.env)`, but not in a group that completes a name, like `Bash(Output)`. */
function toolWithSpecifier(matcher: string): string | undefined {
  for (const [, tool = '', inside = ''] of matcher.matchAll(/(?:^|[|,] ?)(\w+)\(([^()]*)\)(?=$|[|,])/g))
    if (TOOLS.has(tool) && !/^(?:\?.*|\.\*|[A-Z][\w|]*)?$/.test(inside)) return tool;
  return undefined;
}

function faultOf(event: string, matcher: string, knownTools: readonly string[]): string | undefined {
  const onTools = TOOL_EVENTS.includes(event);
  const restricted = onTools && toolWithSpecifier(matcher);
  if (restricted)
    return `A matcher sees only the tool's name, so ${code(`${restricted}(…)`)} never matches. Match ${code(restricted)}, and put the rule in the hook's \`if\`.`;
  if (!isRegularExpression(matcher))
    return 'The matcher is not a valid regular expression, so the hook never runs. Write names separated by `|`, or correct the pattern.';
  const alternatives = (onTools && alternativesOf(matcher)) || [];
  const tools = [...TOOL_NAMES, ...RENAMED_TOOLS.keys(), ...knownTools];
  const dead = alternatives.filter(({ text, matches }) => !tools.some(matches) && !parseMcpName(text)?.tool);
  // A retired name beside live ones does no harm.
  const [worst] = dead.length < alternatives.length ? dead.filter(({ text }) => !RETIRED_TOOLS.has(text)) : dead;
  if (!worst) return undefined;
  const meant = parseMcpName(worst.text)
    ? `${worst.text}__.*`
    : (RETIRED_TOOLS.get(worst.text) ?? correctTool(worst.text));
  return `${code(worst.text)} is the name of no tool, so the hook never runs for it.${didYouMean(meant) || ' Names are exact and case-sensitive.'}`;
}

const matching = (matcher: string) =>
  `hooks:\n  PreToolUse:\n    - matcher: ${matcher}\n      hooks:\n        - type: command\n          command: exit 2`;

export const hookMatcher: Rule = {
  id: 'hook-matcher',
  severity: 'warning',
  summary: "A hook's matcher can never match",
  explanation:
    'A matcher of letters, digits, `_`, `-`, spaces, `,` and `|` is a list of exact names; anything else is a regular expression. agentlint checks that a pattern compiles, and never runs it.',
  example: { bad: matching('bash'), good: matching('Bash') },
  on: {
    hookMatcher({ event, matcher, path }, { known, report }) {
      const message = faultOf(event, matcher, known.tools);
      if (message) report({ at: { path }, message });
    },
  },
};
