import type { YamlNode } from '../../parse/yaml/node.ts';
import { describeIssue, meantBy, type SchemaIssue } from '../../spec/validate.ts';
import { type Edit, insert, replace } from '../../text/edit.ts';
import { lineStartAt, linesIn, textIn } from '../../text/range.ts';
import { isString, showPath } from '../../text/values.ts';
import { didYouMean } from '../../text/words.ts';
import type { AgentContext } from '../context.ts';
import type { Fix } from '../report.ts';
import type { Rule } from '../rule.ts';
import { replaceValue, unsafeFix } from '../support/edits.ts';
import { placeOf } from '../support/issues.ts';
import { quoted } from '../support/yaml-text.ts';

/** Makes each entry of a map an item of a list, by putting `- ` before it and indenting what is under it. */
function asListEdits(head: string, map: YamlNode): Edit[] | undefined {
  if (!map.entries || head[map.start] === '{') return undefined;
  const keys = new Set(map.entries.map(({ key }) => key.start));
  return linesIn(head, { start: lineStartAt(head, map.start), end: map.end }).flatMap((line) => {
    const indent = textIn(head, line).search(/\S/);
    return indent < 0 ? [] : insert(line.start + indent, keys.has(line.start + indent) ? '- ' : '  ');
  });
}

function fixFor(context: AgentContext, { path, value }: SchemaIssue): Fix | undefined {
  const { node, exact } = context.markdown?.find(path) ?? {};
  if (!node || !exact) return undefined;
  if (path.length > 1) {
    const isUnquotedText = path.length === 5 && (typeof value === 'number' || typeof value === 'boolean');
    return isUnquotedText ? unsafeFix('Quote the value', replace(node, quoted(textIn(context.head, node)))) : undefined;
  }
  if (isString(value)) return unsafeFix('Make it a list', replaceValue(context, path, `[${value}]`));
  const isOneInBraces = node.entries?.length === 1 && context.head[node.start] === '{';
  return unsafeFix(
    'Make it a list',
    isOneInBraces ? [insert(node.start, '['), insert(node.end, ']')] : asListEdits(context.head, node),
  );
}

export const invalidMcpServer: Rule = {
  id: 'invalid-mcp-server',
  severity: 'error',
  fixes: 'unsafe',
  summary: '`mcpServers`, or a server in it, has the wrong shape',
  explanation:
    'Unlike in .mcp.json, `mcpServers` is a list. Claude Code ignores a map or a string, and any single entry that is malformed, without a word.',
  example: {
    bad: 'mcpServers:\n  docs:\n    command: docs-mcp',
    good: 'mcpServers:\n  - docs:\n      command: docs-mcp',
  },
  on: {
    malformedServer(issue, context) {
      const isWhole = issue.path.length === 1;
      context.report({
        at: isWhole ? { path: issue.path, part: 'key' } : placeOf(issue),
        subject: showPath(issue.path),
        message: `${describeIssue(issue)}, so Claude Code ignores ${isWhole ? 'it. Start each server with `- `' : 'this server'}.${didYouMean(meantBy(issue))}`,
        fix: fixFor(context, issue),
      });
    },
  },
};
