// The masker, applied to whole files: a part is masked in the light of all that is around it.
import { LEADS_OUT } from '../host/boundary.ts';
import type { MarkdownDocument } from '../parse/document.ts';
import type { Source } from '../parse/source.ts';
import type { Report } from '../rules/report.ts';
import type { Definition } from '../runtime/load/definition.ts';
import { maskAgentFile, masked, maskerOfQuotes, maskText, mayQuoteSecretOf } from '../text/mask.ts';
import type { Range } from '../text/range.ts';
import { maskTokens } from '../text/secrets.ts';
import { asList, isString, once, rememberingLast } from '../text/values.ts';

/** With any other ending, what the author meant as header may run on. */
const WHOLE_HEADER = /\n---\r?\n$/;
const MAY_HOLD_COMMANDS = /(?:env|headers|servers|hooks)\w*["']?[ \t]*(?:[:=[{]|$)/im;

/** A file's text as the masker leaves it. Each part is worked out when it is first asked for. */
function maskedViews(source: Source) {
  const whole = once(() => maskText(source.text()));
  const hasWholeHeader = WHOLE_HEADER.test(source.head);
  const head = hasWholeHeader ? once(() => maskText(source.head)) : whole;
  const quotable = () => (hasWholeHeader ? source.head : source.text());
  return { whole, head, quotable, maskQuotes: once(() => maskerOfQuotes(quotable(), head())) };
}

const viewsOf = rememberingLast(maskedViews);
const mayHoldCommands = rememberingLast(
  ({ path, head }: Source) => path.endsWith('.md') && MAY_HOLD_COMMANDS.test(head),
);

/** A prefix of the masked text that holds `range`. */
export const maskedThrough = (source: Source, range: Range): string =>
  range.end <= source.head.length ? viewsOf(source).head() : viewsOf(source).whole();

const QUOTE = /`[^`]*`|"[^"]*"/g;

/** A rule may quote a scrap of a secret that, by itself, looks like any other word. */
export function maskedReport(report: Report, source: Source): Report {
  if (!mayHoldCommands(source)) return report;
  const { message, subject, fix } = report;
  const quotes = [...(message.match(QUOTE) ?? []), subject, ...(fix?.title.match(QUOTE) ?? [])].join(' ');
  if (!mayQuoteSecretOf(viewsOf(source).quotable(), quotes)) return report;
  const maskQuotes = viewsOf(source).maskQuotes();
  return {
    ...report,
    message: message.replace(QUOTE, maskQuotes),
    subject: subject && maskQuotes(subject),
    fix: fix && { ...fix, title: fix.title.replace(QUOTE, maskQuotes) },
  };
}

export const WITHHELD = `(not shown: ${LEADS_OUT})`;

/** Where a broken header has become prompt text, its servers' secrets have too. */
export const printableBody = ({ source, bodyStart }: MarkdownDocument): string =>
  source.leadsOut ? WITHHELD : maskAgentFile(source.text()).slice(bodyStart).trim();

export const printablePrompt = (definition: Definition): string =>
  definition.markdown && !definition.isHollow ? printableBody(definition.markdown) : maskTokens(definition.prompt());

/** What a hook or server runs, in a few words. */
export function whatItRuns(definition: Record<string, unknown>): string {
  const { command, args, url, prompt, server, tool } = masked(definition);
  return [command, ...asList(args), url, prompt, server, tool].filter(isString).join(' ');
}
