import path from 'node:path';
import type { RenamePlan } from '../commands/rename/plan.ts';
import { isInside, relativeTo } from '../host/paths.ts';
import { printable } from '../text/printable.ts';
import { code, count, figure } from '../text/words.ts';

const MOST_UNSURE = 20;

export const renameAsJson = ({ from, to, changes, moves, unsure }: RenamePlan, cwd: string) => ({
  from,
  to,
  changed: changes.map(({ path, edits }) => ({ file: relativeTo(cwd, path), edits: edits.length })),
  moved: moves.map((move) => ({ what: move.what, from: relativeTo(cwd, move.from), to: relativeTo(cwd, move.to) })),
  unsure,
});

/** The plan with each leftover mention at the path that its file has once the moves are made. */
export function afterMoves(plan: RenamePlan, cwd: string): RenamePlan {
  const unsure = plan.unsure.map((place) => {
    const file = path.resolve(cwd, place.file);
    const move = plan.moves.find(({ from }) => isInside(file, from));
    return move ? { ...place, file: relativeTo(cwd, path.join(move.to, path.relative(move.from, file))) } : place;
  });
  return { ...plan, unsure };
}

/** The lines on which the old name is left. Empty when there are none. */
export function unsureLines({ from, unsure }: RenamePlan): string[] {
  const places = [...new Set(unsure.map(({ file, line }) => `  ${file}:${line}`))];
  if (places.length === 0) return [];
  const more = places.length - MOST_UNSURE;
  return [
    `Left ${count(places.length, 'line')} that may or may not mean ${code(from)}:`,
    ...places.slice(0, MOST_UNSURE),
    ...(more > 0 ? [`  and ${figure(more)} more, which \`--format json\` lists`] : []),
  ];
}

export function renameAsText(plan: RenamePlan, cwd: string, isPreview: boolean): string {
  const { from, to, changed, moved } = renameAsJson(plan, cwd);
  const unsure = unsureLines(plan);
  return [
    `${isPreview ? 'Would rename' : 'Renamed'} ${code(from)} to ${code(to)}:`,
    ...changed.map(({ file, edits }) => `  ${file} (${count(edits, 'edit')})`),
    ...moved.map((move) => `  ${move.from} → ${move.to}`),
    ...(unsure.length > 0 ? ['', ...unsure] : []),
  ]
    .map((line) => `${printable(line)}\n`)
    .join('');
}
