import type { AgentContext, JsonContext, ReferenceContext, TreeContext } from './context.ts';
import type { AgentOutcomes } from './outcomes/agent.ts';
import type { JsonOutcomes } from './outcomes/json.ts';
import type { ReferenceOutcomes } from './outcomes/references.ts';
import type { TreeOutcomes } from './outcomes/tree.ts';
import type { Fix, Severity } from './report.ts';

/** Header lines to add to a plain agent, or whole files by their path in a repository. */
export type Example = string | Record<string, string>;

/** For each outcome that a rule subscribes to, what it reports. */
type Handlers<Outcomes, Context> = { [Kind in keyof Outcomes]?: (outcome: Outcomes[Kind], context: Context) => void };

export interface Rule {
  id: string;
  /** In the `recommended` preset. */
  severity: Severity | 'off';
  summary: string;
  explanation: string;
  /** Shown by `explain` and in the reference, and run by the tests. */
  example: { bad: Example; good: Example; config?: Record<string, unknown> };
  fixes?: Fix['safety'];
  /** Option names and their defaults. */
  options?: Record<string, number | string>;
  /** Tends to recur in every file, so it is shown after the rarer findings of its level. */
  folds?: boolean;
  /** A comment in the file cannot silence it. */
  isMandatory?: boolean;
  /** Left out where the engine raises the findings. */
  on?: Handlers<AgentOutcomes, AgentContext> &
    Handlers<TreeOutcomes, TreeContext> &
    Handlers<JsonOutcomes, JsonContext> &
    Handlers<ReferenceOutcomes, ReferenceContext>;
}
