// Whether one permission rule matches every call that another does. Source: the permissions docs, and observed.
import { patternIndex } from '../../text/pattern-index.ts';
import { remember } from '../../text/values.ts';
import { fitsWildcard } from '../../text/wildcard.ts';
import { namesTool, type PermissionRules, type RuleKind, type RuleText } from './permission-rules.ts';

/** `ls:*` is `ls *`, which matches a bare `ls` too. */
function coversCommand(broad: string, narrow: string): boolean {
  const plain = (pattern: string) => pattern.trim().replace(/:\*$/, ' *').replace(/\s+/g, ' ');
  const [pattern, command] = [plain(broad), plain(narrow)];
  return fitsWildcard(pattern, command) || (pattern.endsWith(' *') && fitsWildcard(pattern.slice(0, -2), command));
}

/** A path pattern as segments, led by what it is relative to. As in .gitignore, a bare name matches at any depth. */
function segmentsOf({ kind, specifier = '', layer }: RuleText): string[] {
  const [, anchor = '', rest = ''] = /^(\/\/|~\/|\.\/|\/)?(.*)$/s.exec(specifier.trim()) ?? [];
  const segments = rest
    .replace(/(^|\/)\*\*\/\*$/, '$1**')
    .split('/')
    .filter((it) => it !== '' && it !== '.');
  if (anchor === '//') return segments;
  if (anchor === '~/') return ['<home>', ...segments];
  if (anchor === '/')
    return [layer?.scope === 'user' || layer?.scope === 'managed' ? layer.scope : '<here>', ...segments];
  // What climbs out of the folder is not inside it, whatever follows.
  if (segments.includes('..')) return ['<above>', ...segments.map((it) => (it === '..' ? '<up>' : it))];
  // So does one folder's content, in a rule that restricts.
  const isAtAnyDepth = segments.length === 1 || (kind !== 'allow' && segments.length === 2 && segments[1] === '**');
  return isAtAnyDepth ? ['<here>', '**', ...segments] : ['<here>', ...segments];
}

/** A pattern that matches a folder matches all that is in it. */
function coversPath(broad: string[], narrow: string[]): boolean {
  let consumed = [0];
  for (const segment of broad) {
    const [least] = consumed;
    if (least === undefined) return false;
    consumed =
      segment === '**'
        ? Array.from({ length: narrow.length - least + 1 }, (_, more) => least + more)
        : consumed.flatMap((at) => {
            const other = narrow[at];
            return other !== undefined && other !== '**' && fitsWildcard(segment, other) ? at + 1 : [];
          });
  }
  return consumed.length > 0;
}

export function coversRule(broad: RuleText, narrow: RuleText): boolean {
  if (!namesTool(broad, narrow.name)) return false;
  const takesPath = narrow.name === 'Read' || narrow.name === 'Edit';
  // A restriction on a path binds other tools and the shell too, which one on the bare tool does not.
  if (broad.specifier === undefined)
    return broad.name === '*' || broad.kind === 'allow' || !takesPath || narrow.specifier === undefined;
  if (narrow.specifier === undefined) return broad.name === 'WebFetch' && broad.specifier === 'domain:*';
  if (takesPath) return coversPath(segmentsOf(broad), segmentsOf(narrow));
  if (narrow.name === 'Agent') return broad.specifier === narrow.specifier;
  return narrow.name === 'WebFetch'
    ? fitsWildcard(broad.specifier.toLowerCase(), narrow.specifier.toLowerCase())
    : coversCommand(broad.specifier, narrow.specifier);
}

const wordsOf = ({ name, specifier = '' }: RuleText): string[] =>
  `${name} ${specifier.replace(/^domain:/, '')}`.toLowerCase().match(/[a-z0-9]+/g) ?? [];

const indexes = new WeakMap<PermissionRules, (text: string) => { rule: RuleText }[]>();

/** Whether a rule of one of the kinds covers another. It can only if the other has all of its words. */
export function isCoveredBy(rules: PermissionRules, kinds: RuleKind[], narrow: RuleText): boolean {
  const candidatesFor = remember(indexes, rules, () =>
    patternIndex(rules.all.map((rule) => ({ rule, literals: wordsOf(rule) }))),
  );
  return candidatesFor(`${narrow.name} ${narrow.specifier}`.toLowerCase()).some(
    ({ rule }) => kinds.includes(rule.kind) && coversRule(rule, narrow),
  );
}
