import { meantBy, type Reference } from '../../runtime/references/reference.ts';
import { type Edit, insert } from '../../text/edit.ts';
import { lineEndingOf, lineStartAt } from '../../text/range.ts';
import { code } from '../../text/words.ts';
import type { Fix } from '../report.ts';
import type { Rule } from '../rule.ts';
import { fixTo } from '../support/references.ts';

/** What makes `agent` name an agent; undefined where nothing surely does. A fork of no agent would be a new error. */
function editsToName(reference: Reference): Edit[] | undefined {
  const { outcome } = reference;
  if (outcome.kind === 'found' || outcome.kind === 'unseen') return [];
  return fixTo((outcome.kind === 'captured' ? outcome.meant : meantBy(outcome))?.id, reference, 'unsafe')?.edits;
}

const skill = (lines: string) => ({
  '.claude/skills/survey/SKILL.md': `---\ndescription: Surveys the code.\n${lines}\n---\nList the modules.\n`,
});

export const agentWithoutFork: Rule = {
  id: 'agent-without-fork',
  severity: 'warning',
  summary: 'A skill names an agent, and does not fork',
  explanation:
    'Only `context: fork` runs a skill or command in a subagent. Without it `agent` does nothing, and the skill runs in the conversation that invoked it, with all the tools of that conversation. The same goes for a header that Claude Code cannot read.',
  example: { bad: skill('agent: Explore'), good: skill('context: fork\nagent: Explore') },
  fixes: 'unsafe',
  on: {
    unforkedAgent(reference, { report }) {
      const { name, caller, document, range } = reference;
      if (caller.kind === 'skill' && caller.skill.document().fault) {
        const message = `Claude Code cannot read this header, so ${code(name)} is never started: the skill runs in the calling conversation, with its tools. Make it valid YAML between two \`---\` lines, from the first line of the file.`;
        return report({ at: range(), subject: name, message });
      }
      const { head } = document.source;
      const { start } = document.locate({ path: ['agent'], part: 'key' });
      const hasContext = caller.kind === 'skill' && 'context' in caller.skill.document().fields;
      const naming = editsToName(reference);
      const fix: Fix = {
        title: 'Add `context: fork`',
        safety: 'unsafe',
        edits: [insert(start, `context: fork${lineEndingOf(head)}`), ...(naming ?? [])],
      };
      report({
        at: range(),
        subject: name,
        message: `Without \`context: fork\`, ${code(name)} is never started: the skill runs in the calling conversation, with its tools. Set \`context: fork\`, or remove \`agent\`.`,
        fix: hasContext || !naming || start !== lineStartAt(head, start) ? undefined : fix,
      });
    },
  },
};
