import type { Graph, GraphEdge, GraphNode } from '../commands/graph.ts';
import { printable } from '../text/printable.ts';
import { groupBy } from '../text/values.ts';
import { count, list } from '../text/words.ts';
import { accessLegend, accessWords } from './access.ts';
import { hanging, type Screen } from './layout.ts';

const HOW: Partial<Record<GraphEdge['kind'], string>> = {
  fork: 'fork',
  fallback: 'runs instead',
  preload: 'preloads',
  'main-agent': 'main agent',
};

const FAULTS: Record<GraphEdge['status'], string | undefined> = {
  ok: undefined,
  broken: 'not found',
  powerless: 'no Agent tool to call it with',
  unseen: 'not on this machine',
};

const isFaulty = ({ status }: GraphEdge): boolean => status === 'broken' || status === 'powerless';

const accessOf = (node: GraphNode): string =>
  [...accessWords(node), ...(node.launchesAny ? ['+ any agent'] : [])].join(' ');

/** One arrow for a pair, however many ways it is written; a faulty way is the one to show. */
const arrowsOf = ({ edges }: Graph): GraphEdge[] =>
  [...groupBy(edges, ({ from, to }) => `${from}\0${to}`).values()].flatMap(
    (same) => same.find(isFaulty) ?? same[0] ?? [],
  );

/** The nodes at neither end of an arrow. */
function unlinked({ nodes, edges }: Graph): GraphNode[] {
  const linked = new Set(edges.flatMap(({ from, to }) => [from, to]));
  return nodes.filter(({ id }) => !linked.has(id));
}

/** The nodes whose name another has too, which are shown with their file. */
const namesakesIn = ({ nodes }: Graph): Set<GraphNode> =>
  new Set([...groupBy(nodes, ({ name }) => name).values()].filter((same) => same.length > 1).flat());

export function graphAsText(graph: Graph, { colours, width }: Screen): string {
  const byId = new Map(graph.nodes.map((node) => [node.id, node]));
  const nodeOf = (id: string) => byId.get(id) as GraphNode;
  const [arrows, namesakes] = [arrowsOf(graph), namesakesIn(graph)];
  const spaced = (...parts: (string | false | null)[]) => parts.filter(Boolean).join('  ');
  const dim = (text: string | null) => text && colours.dim(printable(text));

  function arrowLine(edge: GraphEdge, isLast: boolean): string {
    const to = nodeOf(edge.to);
    const where = isFaulty(edge) ? `line ${edge.line}: ` : '';
    const notes = [HOW[edge.kind], FAULTS[edge.status], edge.meant && `write ${nodeOf(edge.meant).name}`];
    const note = printable(where + notes.filter(Boolean).join(', '));
    return `${isLast ? '└' : '├'}─${isFaulty(edge) ? '✗' : '▶'} ${spaced(
      printable(to.name),
      !isFaulty(edge) && dim(accessOf(to)),
      note && (isFaulty(edge) ? colours.red : colours.dim)(`[${note}]`),
    )}`;
  }

  const sections = [...groupBy(arrows, ({ from }) => from)].flatMap(([id, out]) => {
    const from = nodeOf(id);
    const needsFile = from.name !== from.file && (namesakes.has(from) || out.some(isFaulty));
    const title = spaced(colours.bold(printable(from.name)), dim(accessOf(from)), needsFile && dim(from.file));
    return [title, ...out.map((edge, index) => arrowLine(edge, index === out.length - 1)), ''];
  });
  const aimedAt = new Set(graph.edges.map(({ meant }) => meant));
  const unnamed = new Set(unlinked(graph).flatMap(({ id, name }) => (aimedAt.has(id) ? [] : name)));
  const agents = graph.nodes.filter(({ kind }) => kind === 'agent');
  const notes = [
    ...(unnamed.size > 0 ? [`Named by no caller, so left to Claude to pick: ${list([...unnamed])}.`] : []),
    ...accessLegend(arrows.flatMap((edge) => (isFaulty(edge) ? [edge.from] : [edge.from, edge.to]).map(nodeOf))),
    `${count(agents.length, 'agent')}, ${count(arrows.length, 'link')}, ${arrows.filter(isFaulty).length} broken.`,
  ];
  return `${[...sections, ...notes.map((note) => hanging(note, 2, width))].join('\n')}\n`;
}

/** Mermaid's own width breaks most ids over three lines. */
const LAYOUT = '%%{init: {"flowchart": {"wrappingWidth": 480, "nodeSpacing": 16}}}%%';

/** Lower-case words, as in `/kit:code-review`. Mermaid draws `fa:fa-x` as an icon, and takes `style…:` for CSS. */
const isPlain = (text: string): boolean => /^\/?[a-z][a-z\d:-]*$/.test(text) && !/:fa-|style/.test(text);

/** In any other text, marks go in as character codes, so that no name can be Mermaid, Markdown or HTML. */
const mermaidText = (text: string): string =>
  isPlain(text) ? text : printable(text).replace(/^-|[^\p{L}\p{N} /-]/gu, (mark) => `#${mark.codePointAt(0)};`);

const RED = '#dc2626';
const STYLES = {
  changes: 'fill:#ffe9c7,stroke:#b45309,color:#000',
  reads: 'fill:#dcf5e3,stroke:#15803d,color:#000',
  missing: `fill:#fff,stroke:${RED},color:${RED},stroke-dasharray:4`,
};

function shapeOf(node: GraphNode, isNamesake: boolean): string {
  const title = [node.name, ...(isNamesake && node.file ? [node.file] : [])].map(mermaidText).join('<br>');
  if (node.kind === 'missing') return `["${title}"]:::missing`;
  if (node.kind !== 'agent') return `(["${title}"])`;
  const mayChange = node.reach?.some((kind) => kind !== 'read' && kind !== 'network');
  return `["${title}<br>${accessOf(node) || 'no access'}"]:::${mayChange ? 'changes' : 'reads'}`;
}

/** Agents that nothing names are left out, unless that would leave nothing. */
export function graphAsMermaid(graph: Graph): string {
  const hidden = new Set(graph.edges.length > 0 ? unlinked(graph) : []);
  const nodes = graph.nodes.filter((node) => !hidden.has(node));
  const keys = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  const [arrows, namesakes] = [arrowsOf(graph), namesakesIn({ ...graph, nodes })];
  const faulty = arrows.flatMap((edge, index) => (isFaulty(edge) ? index : []));
  const lines = [
    ...nodes.map((node) => `${keys.get(node.id)}${shapeOf(node, namesakes.has(node))}`),
    ...arrows.map((edge) => {
      const label = FAULTS[edge.status] ?? HOW[edge.kind];
      return `${keys.get(edge.from)} ${isFaulty(edge) ? '-.-x' : '-->'}${label ? `|${label}|` : ''} ${keys.get(edge.to)}`;
    }),
    ...(faulty.length > 0 ? [`linkStyle ${faulty.join()} stroke:${RED}`] : []),
    ...Object.entries(STYLES).map(([name, style]) => `classDef ${name} ${style}`),
    ...(hidden.size > 0 ? [`%% Not drawn: ${count(hidden.size, 'agent')} that no call leads to.`] : []),
    LAYOUT,
  ];
  return `flowchart LR\n${lines.map((line) => `  ${line}\n`).join('')}`;
}
