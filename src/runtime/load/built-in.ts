import { JsonDocument } from '../../parse/json.ts';
import { BUILT_IN_HEADERS } from '../../spec/built-in-agents.ts';
import { once } from '../../text/values.ts';
import { defineFlagAgents } from './definition.ts';
import { AgentTree } from './tree.ts';

const LABEL = '<built-in>';

/** Claude Code's own agents. Their prompts are its own too, and not known here. */
export const builtInTree = once(
  () =>
    new AgentTree('built-in', LABEL, () => ({
      definitions: defineFlagAgents(new JsonDocument(LABEL, JSON.stringify(BUILT_IN_HEADERS)), [], 'built-in'),
      strays: [],
      linked: new Map(),
    })),
);
