import type { FieldChange } from '../../runtime/foreign/translation.ts';
import { toolsInUse } from '../../runtime/readers/difference.ts';
import { nameOf } from '../../runtime/readers/reasons.ts';
import type { ReaderView } from '../../runtime/readers/view.ts';
import { accessOf } from '../../spec/tools.ts';
import { groupBy } from '../../text/values.ts';
import { capitalised, code, list } from '../../text/words.ts';
import type { AgentContext } from '../context.ts';
import type { Fix, Severity } from '../report.ts';
import { unsafeFix } from './edits.ts';
import { changeFields } from './field-edits.ts';

export const namesOf = (views: readonly ReaderView[]): string => list(views.map(({ reader }) => nameOf(reader)));

/** A clause for each group of readers of which the same is true. */
export function byReaders<View extends ReaderView>(
  views: readonly View[],
  clause: (view: View, names: string) => string,
): string[] {
  return [...groupBy(views, (view) => clause(view, '')).values()].map((group) => clause(group[0], namesOf(group)));
}

/** A reader that only seems to be in use fails no run. */
export const severityAmong = (views: readonly ReaderView[]): Severity | undefined =>
  views.every(({ sign }) => sign) ? 'warning' : undefined;

/** The list that gives what the agent has in Claude Code today, with no help from denials or a mode. */
function explicitTools({ launch, definition }: AgentContext): string[] {
  const inUse = toolsInUse(launch);
  if (!definition.options.inheritsTools) {
    const isWithheld = (it: (typeof inUse)[number]) => it.deniedBy || (it.outcome === 'granted' && !inUse.includes(it));
    return launch.tools.decisions.flatMap((it) => (it.entry && !isWithheld(it) ? it.entry.text : []));
  }
  const matters = (tool: string) => (accessOf(tool) && tool !== 'Monitor') || tool === 'Agent' || tool === 'Skill';
  const searches = launch.tools.decisions.filter(
    ({ outcome }) => outcome === 'replaced-by-bash' || outcome === 'only-when-listed',
  );
  const canRead = inUse.some(({ tool }) => tool === 'Read');
  return [...inUse, ...(canRead ? searches : [])]
    .map(({ tool }) => tool)
    .filter(matters)
    .sort();
}

function toolListChanges(context: AgentContext): FieldChange[] {
  const { memory, mcpServers, disallowedTools } = context.definition.options;
  // These denials reach what no list can: the tools that `memory` adds, and single tools of a server.
  const stillMatter = memory || mcpServers.length > 0 || disallowedTools.some(({ name }) => accessOf(name) === 'mcp');
  return [{ key: 'tools', value: explicitTools(context) }, ...(stillMatter ? [] : [{ key: 'disallowedTools' }])];
}

interface Remedy {
  advice: string;
  fix?: Fix;
  /** The readers in which the header can do something about it. */
  mendable: ReaderView[];
}

/** What brings the agent's access in these readers down to what it has in Claude Code. */
export function remedyFor(context: AgentContext, views: readonly ReaderView[]): Remedy {
  const writes = toolsInUse(context.launch).some(
    ({ tool, origin }) => accessOf(tool) === 'write' && origin !== 'memory',
  );
  const isPastMending = ({ reader, grant }: ReaderView) =>
    reader.readOnlyField && (writes || grant?.cause === 'readonly');
  const stepFor = (view: ReaderView): [advice: string, changes: FieldChange[]] => {
    const { reader, grant, difference, standing } = view;
    const { readOnlyField: key } = reader;
    if (standing.status === 'replaced') return [`limit ${context.show(standing.by.document.source.path)} too`, []];
    if (grant?.cause === 'empty-prompt') return ['write a prompt', []];
    if (key && isPastMending(view)) return [`bear in mind that ${code(key)} is the only limit in ${reader.title}`, []];
    if (key) return [`add ${code(`${key}: true`)}`, [{ key, value: true }]];
    if (difference?.gained.length && difference.gained.every(({ limit }) => limit === 'tools'))
      return ['list in `tools` only names that Claude Code knows', []];
    return ['list only what it needs in `tools`', difference ? toolListChanges(context) : []];
  };
  const steps = new Map(views.map(stepFor));
  const mending = [...steps].filter(([, changes]) => changes.length > 0);
  const title = capitalised(list(mending.map(([step]) => step)));
  const fix = unsafeFix(
    title,
    changeFields(
      context,
      mending.flatMap(([, changes]) => changes),
    ),
  );
  return {
    advice: `${capitalised([...steps.keys()].join(', and '))}.`,
    fix,
    mendable: views.filter((view) => !isPastMending(view)),
  };
}
