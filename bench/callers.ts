import { writeFiles } from '../scripts/support/outside.ts';
import { parseDocument } from '../src/parse/document.ts';

/** Adds `count` skills and commands with the samples' prompts. One in five calls an agent, and one in fifty forks. */
export function layOutCallers(root: string, samples: string[], count: number): string {
  const files = Array.from({ length: count }, (_, index) => {
    const body = parseDocument('', Buffer.from(samples[index % samples.length] as string)).body();
    const fork = index % 50 === 0 ? 'context: fork\nagent: agent-1\n' : '';
    const call = index % 5 === 0 ? `\n\`\`\`\nTask:\n  subagent_type: "agent-${index % 10}"\n\`\`\`\n` : '';
    const file = index % 2 === 0 ? `skills/job-${index}/SKILL.md` : `commands/job-${index}.md`;
    return [`.claude/${file}`, `---\ndescription: Does job ${index}.\n${fork}---\n${body}\n${call}`];
  });
  writeFiles(root, Object.fromEntries(files));
  return root;
}
