import type { ModelChoice } from '../../runtime/resolve/model.ts';
import { modelReason } from '../../runtime/resolve/reasons.ts';
import { familyOf, MODEL_FAMILIES } from '../../spec/models.ts';
import { fitsWildcard } from '../../text/wildcard.ts';
import { code, list } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { byReaders } from '../support/readers.ts';

const allows = (allowModels: readonly string[], id: string, requested: string, inherits: boolean): boolean =>
  allowModels.some((allowed) => {
    const family = familyOf(allowed);
    if (family) return familyOf(requested) === family || id.includes(`claude-${family}`);
    return allowed === 'inherit' ? inherits : fitsWildcard(allowed, id);
  });

const allowsLaunch = (allowModels: readonly string[], { id, requested, cause }: ModelChoice): boolean =>
  allows(allowModels, id, requested, cause.kind === 'parent');

/** An alias counts as the id that it stands for in Claude Code. */
const allowsGrant = (allowModels: readonly string[], model = ''): boolean =>
  allows(allowModels, MODEL_FAMILIES.get(model) ?? model, model, model === '');

export const policyModel: Rule = {
  id: 'policy-model',
  severity: 'error',
  isMandatory: true,
  summary: 'The agent runs on a model that the policy does not allow',
  explanation:
    "`policy.allowModels` is held against the model that the agent really gets, which without a `model` field is the parent's. An alias allows every model of its family, and `inherit` allows whatever the parent runs on.",
  example: {
    bad: 'tools: Read',
    good: 'tools: Read\nmodel: haiku',
    config: { policy: { allowModels: ['haiku', 'sonnet'] } },
  },
  on: {
    underPolicyInReaders({ policy: { allowModels }, views }, { launch, definition, report }) {
      if (!allowModels || (!definition.skipped && !allowsLaunch(allowModels, launch.model))) return;
      const breaching = views.filter(({ grant }) => !allowsGrant(allowModels, grant?.model));
      if (breaching.length === 0) return;
      const clauses = byReaders(
        breaching,
        ({ grant }, names) => `${grant?.model ? code(grant.model) : "the parent's model"} in ${names}`,
      );
      report({
        at: { path: ['model'] },
        subject: breaching.map(({ reader }) => reader.id).join(' '),
        message: `The agent runs on ${clauses.join(', and on ')}, which the policy does not allow. Name an allowed model by its alias.`,
      });
    },
    underPolicy({ allowModels }, { launch, report }) {
      if (!allowModels || allowsLaunch(allowModels, launch.model)) return;
      const { id, requested } = launch.model;
      report({
        at: { path: ['model'] },
        subject: requested,
        message: `The agent runs on ${code(id)} (${modelReason(launch)}), which the policy does not allow. Set \`model\` to ${list(allowModels.map(code), 'or') || 'an allowed one'}.`,
      });
    },
  },
};
