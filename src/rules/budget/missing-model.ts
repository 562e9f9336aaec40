import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { addField, unsafeFix } from '../support/edits.ts';
import { scalar } from '../support/yaml-text.ts';

export const missingModel: Rule = {
  id: 'missing-model',
  severity: 'warning',
  fixes: 'unsafe',
  folds: true,
  summary: 'No `model` is set',
  explanation:
    "The agent runs on the parent's model, often the dearest one. Write `model: inherit` if that is meant. The fix needs `defaults.model` in the configuration.",
  example: { bad: 'tools: Read', good: 'tools: Read\nmodel: haiku', config: { defaults: { model: 'haiku' } } },
  on: {
    noModel(_definition, context) {
      const { model } = context.preferences.defaults;
      context.report({
        at: { path: [] },
        message: "No `model` is set, so the agent runs on the parent's. Choose one, or write `model: inherit`.",
        fix: model
          ? unsafeFix(`Add ${code(`model: ${model}`)}`, addField(context, `model: ${scalar(model)}`))
          : undefined,
      });
    },
  },
};
