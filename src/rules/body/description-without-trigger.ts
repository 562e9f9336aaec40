import type { Rule } from '../rule.ts';
import { wholeHeader } from '../support/examples.ts';

const SAYS_WHEN =
  /\b(?:use[ds]?|when(?:ever)?|after|before|if|once|during|proactive(?:ly)?|invoked?|trigger(?:s|ed)?|call(?:ed)?|delegated?|dispatched|spawned)\b/;
/** The check knows only English. */
const IS_ENGLISH = /\b(?:the|and|for|with|that|of|to|a)\b/;
/** The letters' blocks, since `\p{L}` takes longer to compile than ten files take to check. */
const FOREIGN_LETTER = /[\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff\u2c00-\u2dff\u3040-\ud7ff]/;

export const descriptionWithoutTrigger: Rule = {
  id: 'description-without-trigger',
  severity: 'off',
  folds: true,
  summary: 'The description does not say when to use the agent',
  explanation:
    'Claude chooses an agent by its description alone, and does so more surely when it names the occasion as well as the skill. Only English descriptions are checked.',
  example: { bad: wholeHeader('name: reviewer\ndescription: An expert in code and quality.'), good: 'tools: Read' },
  on: {
    validDescription(description, { report }) {
      const text = description.toLowerCase();
      if (SAYS_WHEN.test(text) || !IS_ENGLISH.test(text) || FOREIGN_LETTER.test(text)) return;
      report({
        at: { path: ['description'], part: 'key' },
        message:
          'The description does not say when to use the agent, so Claude may pass it over. Add a sentence such as "Use when …".',
      });
    },
  },
};
