import type { PreloadBar } from '../../runtime/resolve/skills.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { AGENT, agentWith, fileWith } from '../support/examples.ts';

const withSkill = (header: string) => ({
  [AGENT]: agentWith('skills: [release]'),
  '.claude/skills/release/SKILL.md': fileWith(header, 'Tag and publish.'),
});

const BECAUSE: Record<PreloadBar, string> = {
  'not-model-invocable': 'it sets `disable-model-invocation`',
  'no-description': "a plugin's skill needs a `description`",
};

export const skillNotPreloadable: Rule = {
  id: 'skill-not-preloadable',
  severity: 'warning',
  summary: 'A listed skill exists but cannot be preloaded',
  explanation:
    "Claude Code preloads only skills that Claude may invoke. That rules out one with `disable-model-invocation: true`, and a plugin's skill without a description.",
  example: {
    bad: withSkill('description: How we release.\ndisable-model-invocation: true'),
    good: withSkill('description: How we release.'),
  },
  on: {
    unloadableSkill({ entry, skill, cause }, { report }) {
      report({
        at: entry.place,
        message: `Claude Code does not preload ${code(entry.text)}, because ${BECAUSE[cause]}. Change the skill, or remove the entry.`,
        related: [{ in: skill.document(), at: { path: ['disable-model-invocation'] }, message: 'The skill.' }],
      });
    },
  },
};
