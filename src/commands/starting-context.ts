import { printableBody, printablePrompt, WITHHELD } from '../engine/masking.ts';
import type { Agent } from '../runtime/agent.ts';
import type { Session } from '../runtime/context/session.ts';
import { instructionsOf } from '../runtime/resolve/instructions.ts';
import { expandPrompt } from '../runtime/resolve/prompt-variables.ts';
import type { Resolution } from '../runtime/resolve/resolution.ts';
import { showPathOf } from '../runtime/show-path.ts';
import { maskText } from '../text/mask.ts';
import { maskTokens } from '../text/secrets.ts';
import { estimateTokens } from '../text/tokens.ts';
import { remember } from '../text/values.ts';

export interface ContextPart {
  kind: 'prompt' | 'skill' | 'memory' | 'instructions';
  name: string;
  estimatedTokens: number;
  /** The file is really outside the repository, so its text is neither shown nor counted. */
  leadsOut?: true;
  /** The file whose `@path` brings it in. */
  importedBy?: string;
  /** Only when the text was asked for. */
  text?: string;
}

const part = (kind: ContextPart['kind'], name: string, text: string, leadsOut = false): ContextPart => ({
  kind,
  name,
  estimatedTokens: leadsOut ? 0 : estimateTokens(text),
  ...(leadsOut && { leadsOut }),
  text: leadsOut ? WITHHELD : text,
});

const instructionsBySession = new WeakMap<Session, { part: ContextPart; isManaged: boolean }[]>();

const instructionParts = (session: Session) =>
  remember(instructionsBySession, session, () =>
    instructionsOf(session).map(({ file, text, leadsOut, isManaged, importedBy }) => ({
      isManaged,
      part: {
        ...part('instructions', showPathOf(session.machine, file), maskText(text), leadsOut),
        ...(importedBy && { importedBy: showPathOf(session.machine, importedBy) }),
      },
    })),
  );

export const systemPromptOf = (agent: Agent): string => expandPrompt(agent, printablePrompt(agent.definition));

/** What an agent has read before its task, besides Claude Code's own prompt and tools. Secrets are masked. */
export function startingContext(launch: Resolution): ContextPart[] {
  const { agent, skills, memory } = launch;
  const { definition, session } = agent;
  const show = (path: string) => showPathOf(session.machine, path);
  return [
    part('prompt', show(definition.path), systemPromptOf(agent), definition.document.source.leadsOut),
    ...skills.flatMap((it) =>
      it.status === 'preloaded'
        ? part('skill', it.entry.text, printableBody(it.skill.document()), it.skill.document().source.leadsOut)
        : [],
    ),
    ...(memory?.loaded || memory?.leadsOut
      ? [part('memory', show(memory.file), maskTokens(memory.loaded), memory.leadsOut)]
      : []),
    ...instructionParts(session).flatMap((it) => (it.isManaged || !launch.applied('omitClaudeMd') ? it.part : [])),
  ];
}
