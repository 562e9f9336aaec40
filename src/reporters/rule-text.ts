import { RULE_GROUPS, RULES } from '../rules/index.ts';
import type { Example, Rule } from '../rules/rule.ts';
import { hanging, type Screen } from './layout.ts';

const LONGEST_EXAMPLE = 16;

function exampleBlocks(example: Example): [label: string | undefined, language: string, text: string][] {
  if (typeof example === 'string') return [[undefined, 'yaml', example]];
  return Object.entries(example).map(([file, content]) => {
    const lines = content.replaceAll('\r', '␍').trimEnd().split('\n');
    const text =
      lines.length > LONGEST_EXAMPLE
        ? `${lines.slice(0, 2).join('\n')}\n… ${lines.length} lines in all`
        : lines.join('\n');
    return [file, file.endsWith('.md') ? 'markdown' : file.endsWith('.sh') ? 'sh' : 'json', text];
  });
}

function sections({ example }: Rule): [title: string, example: Example][] {
  const config: [string, Example][] = example.config
    ? [['With', { 'agentlint.json': JSON.stringify(example.config) }]]
    : [];
  return [...config, ['Reported', example.bad], ['Not reported', example.good]];
}

export function traitsOf({ severity, fixes, options, isMandatory }: Rule): string {
  return [
    severity === 'off' ? 'Off by default' : `Severity: ${severity}`,
    fixes && `Fix: ${fixes}`,
    options && `Options: ${JSON.stringify(options)}`,
    isMandatory && 'Comments cannot silence it',
  ]
    .filter(Boolean)
    .map((trait) => `${trait}.`)
    .join(' ');
}

export function ruleAsMarkdown(rule: Rule): string {
  const examples = sections(rule).flatMap(([title, example]) =>
    exampleBlocks(example).map(
      ([label, language, text], index) =>
        `${index === 0 ? title : 'And'}${label ? ` \`${label}\`` : ''}:\n\n\`\`\`${language}\n${text}\n\`\`\``,
    ),
  );
  return [`${rule.summary}. ${traitsOf(rule)}`, rule.explanation, ...examples].join('\n\n');
}

export function ruleAsText(rule: Rule, { colours, width }: Screen): string {
  const paragraph = (text: string) => hanging(text, 0, Math.min(width, 80));
  const indented = (text: string) => text.replace(/^(?=.)/gm, '    ');
  const examples = sections(rule).map(([title, example]) =>
    [
      colours.bold(`${title}:`),
      ...exampleBlocks(example).map(([label, , text]) => (label ? `  ${colours.dim(label)}\n` : '') + indented(text)),
    ].join('\n'),
  );
  return `${[`${colours.bold(rule.id)}\n${paragraph(`${rule.summary}. ${traitsOf(rule)}`)}`, paragraph(rule.explanation), ...examples].join('\n\n')}\n`;
}

export function ruleIndexAsText({ colours, width }: Screen): string {
  const idWidth = Math.max(...RULES.map(({ id }) => id.length)) + 2;
  const row = ({ id, severity, summary }: Rule) =>
    `  ${id.padEnd(idWidth)}${colours.dim(severity.padEnd(8))}${hanging(summary, idWidth + 10, width)}\n`;
  return Object.entries(RULE_GROUPS)
    .map(([title, rules]) => `${colours.bold(title)}\n${rules.map(row).join('')}`)
    .join('\n');
}
