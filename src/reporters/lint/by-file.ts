import { spanMaker } from '../../engine/diagnostic.ts';
import type { Finding } from '../../engine/finding.ts';
import { relativeTo } from '../../host/paths.ts';
import { printable } from '../../text/printable.ts';
import { groupBy, remember } from '../../text/values.ts';
import { hanging, type Screen } from '../layout.ts';
import { codeFrame } from './frame.ts';
import { SEVERITY_WIDTH, toneOf } from './style.ts';

const POSITION_WIDTH = 7;
const MESSAGE_INDENT = 2 + POSITION_WIDTH + SEVERITY_WIDTH;

function messageWithRule({ report, rule }: Finding, { colours, width }: Screen): string {
  const tag = `[${rule.id}]`;
  return hanging(`${report.message} ${tag}`, MESSAGE_INDENT, width).slice(0, -tag.length) + colours.dim(tag);
}

/** Every finding, under its file. Files with errors come last, where the eye lands. */
export function byFile(findings: Finding[], cwd: string, screen: Screen): string {
  const { colours } = screen;
  const spanOf = spanMaker(cwd);
  // The same message tends to recur in many files.
  const texts = new Map<string, string>();
  const entry = (finding: Finding) => {
    const { severity, report } = finding;
    const { line, column } = spanOf(finding);
    const text = remember(texts, report.message, () => messageWithRule(finding, screen));
    const position = colours.dim(`${line}:${column} `.padEnd(POSITION_WIDTH));
    const frame = severity === 'error' ? codeFrame(finding, line, MESSAGE_INDENT, screen) : '';
    return `  ${position}${toneOf(screen, severity)(severity.padEnd(SEVERITY_WIDTH))}${text}\n${frame}`;
  };
  const files = groupBy(findings, ({ source }) => source.path);
  const byWorst = groupBy(files, ([, inFile]) => inFile.some(({ severity }) => severity === 'error'));
  return [...(byWorst.get(false) ?? []), ...(byWorst.get(true) ?? [])]
    .map(([path, inFile]) => `${colours.underline(printable(relativeTo(cwd, path)))}\n${inFile.map(entry).join('')}\n`)
    .join('');
}
