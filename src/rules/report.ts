import type { Locatable, Place } from '../parse/place.ts';
import type { Edit } from '../text/edit.ts';
import type { Range } from '../text/range.ts';

export type Severity = 'error' | 'warning' | 'info';

export interface Fix {
  title: string;
  /** A safe fix leaves a loading agent's tools, model, limits and prompt as they are. */
  safety: 'safe' | 'unsafe';
  edits: Edit[];
}

export interface Site {
  in: Locatable;
  at: Place | Range;
}

export interface Report {
  /** The agent's own file when left out. */
  in?: Locatable;
  at: Place | Range;
  /** What is wrong, what Claude Code will do about it, and what to write instead. */
  message: string;
  /** For a case that is milder than the rule's usual one. A configured severity wins over it. */
  severity?: Severity;
  fix?: Fix;
  related?: (Site & { message: string })[];
  /** Tells this finding from others of the rule in a baseline, where the flagged text does not. */
  subject?: string;
}
