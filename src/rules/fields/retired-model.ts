import { MODEL_FAMILIES, REDIRECTED_TO_OPUS } from '../../spec/models.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';

export const retiredModel: Rule = {
  id: 'retired-model',
  severity: 'warning',
  summary: '`model` names a model that Anthropic has retired',
  explanation:
    "Requests to it fail. The dates are from Anthropic's list of model deprecations. Bedrock and Vertex keep their own, so nothing is reported where one of them is selected; list an id that a gateway still serves under `known.models`.",
  example: { bad: 'model: claude-3-5-sonnet-20241022', good: 'model: sonnet' },
  on: {
    retiredModel({ model, since }, { report }) {
      const family = [...MODEL_FAMILIES.keys()].find((name) => model.includes(name));
      const outcome = REDIRECTED_TO_OPUS.test(model)
        ? 'Claude Code uses the current Opus instead'
        : 'the API refuses its requests';
      report({
        at: { path: ['model'] },
        message: `${code(model)} was retired on ${since}, so ${outcome}. Write \`${family}\`, or a current id.`,
      });
    },
  },
};
