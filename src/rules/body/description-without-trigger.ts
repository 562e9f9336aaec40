import { isString } from '../../text/values.js';
import type { Rule } from '../rule.js';
import { wholeHeader } from '../support/examples.js';

const SAYS_WHEN =
  /\b(?:use[ds]?|when(?:ever)?|after|before|if|once|during|proactive(?:ly)?|invoked?|trigger(?:s|ed)?|call(?:ed)?|delegated?|dispatched|spawned)\b/i;
/** The check knows only English. */
const IS_ENGLISH = /\b(?:the|and|for|with|that|of|to|a)\b/i;

export const descriptionWithoutTrigger: Rule = {
  id: 'description-without-trigger',
  severity: 'info',
  folds: true,
  summary: 'The description does not say when to use the agent',
  explanation:
    'Claude chooses an agent by its description alone, and does so more surely when it names the occasion as well as the skill. Only English descriptions are checked.',
  example: { bad: wholeHeader('name: reviewer\ndescription: An expert in code and quality.'), good: 'tools: Read' },
  checkAgent({ definition, report }) {
    const { description } = definition.fields;
    if (
      !isString(description) ||
      SAYS_WHEN.test(description) ||
      !IS_ENGLISH.test(description) ||
      /(?![a-zA-Z])\p{L}/u.test(description)
    )
      return;
    report({
      at: { path: ['description'], part: 'key' },
      message:
        'The description does not say when to use the agent, so Claude may pass it over. Add a sentence such as "Use when …".',
    });
  },
};
