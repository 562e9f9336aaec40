import { closestSkill } from '../../runtime/resolve/skills.ts';
import { code, didYouMean } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { AGENT, agentWith, fileWith } from '../support/examples.ts';

export const unknownSkill: Rule = {
  id: 'unknown-skill',
  severity: 'warning',
  summary: 'An entry in `skills` names no skill or command',
  explanation:
    'Claude Code starts the agent without it. Skills and commands are looked for by folder and by name in the project, the home folder and plugins; list others under `known.skills`.',
  example: {
    bad: 'skills: [house-style]',
    good: {
      [AGENT]: agentWith('skills: [house-style]'),
      '.claude/skills/house-style/SKILL.md': fileWith('description: How we write.', 'Be brief.'),
    },
  },
  on: {
    missingSkill(entry, { agent, report }) {
      const bareName = entry.text
        .replace(/\/SKILL\.md$|\.md$/, '')
        .split('/')
        .at(-1) as string;
      const suggestion = agent.session.findSkill(bareName, agent.tree.plugin)
        ? bareName
        : closestSkill(agent, bareName);
      report({
        at: entry.place,
        message: `No skill ${code(entry.text)} was found, so the agent starts without it.${didYouMean(suggestion) || ' Add it, or list it under `known.skills`.'}`,
      });
    },
  },
};
