import type { Coverage } from '../engine/coverage.ts';
import { READERS } from '../runtime/readers/in-use.ts';
import { printable } from '../text/printable.ts';
import { groupBy } from '../text/values.ts';
import { code, count, figure, list } from '../text/words.ts';

const MOST_FOLDERS = 4;

function ignoredNotes({ ignored }: Coverage): string[] {
  const byCause = groupBy(ignored, ({ glob, config }) => `${code(glob)} in ${config}`);
  return [...byCause].map(([cause, [first, ...rest]]) => {
    const others = rest.length > 0 ? ` and ${figure(rest.length)} more` : '';
    return `Ignored by ${cause}: ${first?.file}${others}.`;
  });
}

function collectionNotes({ collections }: Coverage): string[] {
  const [first] = collections;
  if (!first) return [];
  const more = collections.length - MOST_FOLDERS;
  const folders = list([
    ...collections.slice(0, MOST_FOLDERS).map(({ folder }) => `${folder}/`),
    ...(more > 0 ? [count(more, 'more folder')] : []),
  ]);
  if (first.checked)
    return [
      `This is a collection: Claude Code loads nothing from ${folders}, so each file was judged as if copied to .claude/agents.`,
    ];
  const total = collections.reduce((sum, { files }) => sum + files, 0);
  return [
    `Not checked: ${count(total, 'agent file')} in ${folders}, where Claude Code does not look.`,
    'Name a folder to check it, or see `agentlint init`.',
  ];
}

function readerNotes({ readers = [] }: Coverage): string[] {
  const names = readers.map(({ reader, sign }) => READERS[reader].title + (sign ? ` (there is ${sign})` : ''));
  if (names.length === 0) return [];
  const why = readers.some(({ sign }) => sign) ? '; `readers` in the configuration can choose' : ', as `readers` asks';
  const gaps = readers
    .filter(({ unchecked }) => unchecked > 0)
    .map(({ reader, unchecked }) => `${READERS[reader].title} makes of ${count(unchecked, 'file')}`);
  return [
    `Also checked for ${list(names)}${why}.`,
    ...(gaps.length > 0 ? [`It is not known what ${list(gaps, 'or')}.`] : []),
  ];
}

/** A sentence for each part that has something to say. */
export function coverageNotes(coverage: Coverage): string[] {
  const { passedOver, personalOnly } = coverage;
  return [
    ...(passedOver.length > 0 ? [`Passed over as not agents: ${list(passedOver)}.`] : []),
    ...ignoredNotes(coverage),
    ...collectionNotes(coverage),
    ...readerNotes(coverage),
    ...(personalOnly ? ['These are your personal agents; name a folder to check the projects in it.'] : []),
  ].map((note) => printable(note));
}
