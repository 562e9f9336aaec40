// Words and fixes for a reference that misses its agent, whatever its kind.
import { describeSkip } from '../../runtime/load/skip.ts';
import type { Reference, Slip, Target } from '../../runtime/references/reference.ts';
import { replace } from '../../text/edit.ts';
import { textIn } from '../../text/range.ts';
import { code, list } from '../../text/words.ts';
import type { ReferenceContext } from '../context.ts';
import type { Fix, Report } from '../report.ts';

const SLIPS: Record<Slip, (name: string) => string> = {
  'no-prefix': (name) => `${name} lacks its plugin's prefix`,
  spelling: (name) => `${name} is not an agent's exact id`,
  'file-name': (name) => `${name} is the name of a file, not of the agent in it`,
  typo: (name) => `No agent ${name} loads here`,
};

/** An id is there to be copied, so a long one is not cut short. */
const quotedId = (id: string): string => (/^[a-z:-]{1,160}$/.test(id) ? `\`${id}\`` : code(id));

const oneOf = (targets: Target[]): string =>
  list(
    targets.map(({ id }) => quotedId(id)),
    'or',
  );

export function fixTo(
  id: string | undefined,
  { name, document, range }: Reference,
  safety: Fix['safety'],
): Fix | undefined {
  const isVerbatim = textIn(document.source.textThrough(range()), range()) === name;
  return id && isVerbatim ? { title: `Write ${quotedId(id)}`, safety, edits: [replace(range(), id)] } : undefined;
}

/** `consequence` is what Claude Code does when no agent answers to the name. */
export function missReport(
  reference: Reference,
  { departure, show }: ReferenceContext,
  consequence: string,
  safety: Fix['safety'] = 'unsafe',
): Report {
  const { outcome } = reference;
  const name = code(reference.name);
  const report = (message: string, meant?: string): Report => ({
    at: reference.range(),
    subject: reference.name,
    message,
    fix: fixTo(meant, reference, safety),
  });
  if (departure) {
    const { renamedTo } = departure;
    const [change, remedy] = renamedTo
      ? [`renames ${name}`, `Write ${quotedId(renamedTo)}.`]
      : [`removes ${name}`, 'Name another agent, or keep this one.'];
    return { ...report(`This commit ${change}, so ${consequence}. ${remedy}`, renamedTo), severity: 'error' };
  }
  switch (outcome.kind) {
    case 'captured': {
      const { target, meant } = outcome;
      const other = target.claim
        ? `the agent in ${show(target.claim.definition.path)}`
        : `the built-in ${code(target.id)}`;
      return report(`${name} lacks its plugin's prefix, so it means ${other}. Write ${quotedId(meant.id)}.`, meant.id);
    }
    case 'ambiguous':
      return report(
        `${name} could be ${oneOf(outcome.candidates)}, so Claude Code refuses the call. Write one of those exactly.`,
      );
    case 'near-miss': {
      const { slip, candidates } = outcome;
      const meant = candidates.length === 1 ? candidates[0]?.id : undefined;
      return report(`${SLIPS[slip](name)}, so ${consequence}. Did you mean ${oneOf(candidates)}?`, meant);
    }
    case 'skipped': {
      const { document, skipped, path } = outcome.claim.definition;
      const related = [{ in: document, at: { path: [] }, message: `Skipped: ${skipped && describeSkip(skipped)}` }];
      return { ...report(`Claude Code skips ${name}, so ${consequence}. Mend ${show(path)}.`), related };
    }
    default:
      return report(
        `No agent ${name} loads here, so ${consequence}. Correct the name, or list it under \`known.agents\`.`,
      );
  }
}

/** Whole files for a rule's example: a plugin with the agent `helper`, and one more file of its own. */
export const pluginWith = (file: string, text: string): Record<string, string> => ({
  '.claude-plugin/plugin.json': '{ "name": "kit" }\n',
  'agents/helper.md':
    '---\nname: helper\ndescription: Use after a change.\nmodel: haiku\nmaxTurns: 5\n---\nReview the change.\n',
  [file]: text,
});
