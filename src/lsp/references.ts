// Go to definition, find references and rename, from an agent's `name` or any reference to it.

import type * as lsp from 'vscode-languageserver';
import { planRename } from '../commands/rename/plan.ts';
import { openRepository } from '../commands/rename/repository.ts';
import type { Location } from '../engine/finding.ts';
import { openProject } from '../engine/project.ts';
import { afterMoves, unsureLines } from '../reporters/rename.ts';
import { bareName } from '../runtime/context/names.ts';
import type { Definition } from '../runtime/load/definition.ts';
import { nameIn } from '../runtime/references/in-fields.ts';
import { meantBy } from '../runtime/references/reference.ts';
import { referencesIn } from '../runtime/references/references.ts';
import { callersIn } from '../runtime/references/reported.ts';
import { printable } from '../text/printable.ts';
import type { Range } from '../text/range.ts';
import { UsageError } from '../text/usage-error.ts';
import { groupBy } from '../text/values.ts';
import { rangeIn } from './convert.ts';
import type { View } from './view.ts';

/** An agent, and the place in the buffer that names it. */
interface Named {
  definition: Definition;
  range: Range;
}

const nameOf = ({ document, id }: Definition): Location => ({
  source: document.source,
  range: nameIn(document, { path: ['name'] }, bareName(id)),
});

function namedAt(view: View, position: lsp.Position): Named | undefined {
  const { document } = view;
  const [caller, own] = [view.caller(), view.agent()?.definition];
  const referenced = (caller ? referencesIn(caller) : []).flatMap(({ outcome, range }) => {
    const definition = meantBy(outcome)?.claim?.definition;
    return definition?.markdown ? { definition, range: range() } : [];
  });
  const offset = document.offsetAt(position) - document.offsetAt(rangeIn(document, { start: 0, end: 0 }).start);
  const all = own ? [{ definition: own, range: nameOf(own).range }, ...referenced] : referenced;
  return all.find(({ range }) => range.start <= offset && offset <= range.end);
}

function toLspLocations(view: View, locations: Location[]): lsp.Location[] {
  return [...groupBy(locations, ({ source }) => source.path)].flatMap(([file, inFile]) => {
    const document = view.documentOf(file, (inFile[0] as Location).source.bytes);
    return inFile.map(({ range }) => ({ uri: document.uri, range: rangeIn(document, range) }));
  });
}

export function definitionAt(view: View, { position }: lsp.TextDocumentPositionParams): lsp.Location[] {
  const named = namedAt(view, position);
  return named ? toLspLocations(view, [nameOf(named.definition)]) : [];
}

export function referencesAt(view: View, { position, context }: lsp.ReferenceParams): lsp.Location[] {
  const definition = namedAt(view, position)?.definition;
  if (!definition) return [];
  const workspace = openRepository(openProject(view.options), view.options, definition.path);
  const found = callersIn(workspace)
    .flatMap(referencesIn)
    .filter(({ outcome }) => meantBy(outcome)?.claim?.definition.path === definition.path)
    .map(({ document, range }) => ({ source: document.source, range: range() }));
  return toLspLocations(view, context?.includeDeclaration ? [nameOf(definition), ...found] : found);
}

export function renameableAt(view: View, { position }: lsp.PrepareRenameParams): lsp.PrepareRenameResult | null {
  const named = namedAt(view, position);
  return named ? { range: rangeIn(view.document, named.range), placeholder: bareName(named.definition.id) } : null;
}

/** The edit, and what to tell the user of the places that it leaves. */
export function renameAt(
  view: View,
  { position, newName }: lsp.RenameParams,
  abilities: lsp.WorkspaceEditClientCapabilities = {},
): { edit: lsp.WorkspaceEdit; note: string } {
  const named = namedAt(view, position);
  if (!named) throw new UsageError("Put the cursor on an agent's name.");
  const plan = planRename({ ...view.options, from: named.definition.path, to: newName });
  const edited = plan.changes.map(({ path, before, edits }) => {
    const document = view.documentOf(path, before);
    return {
      textDocument: { uri: document.uri, version: null },
      edits: edits.map((edit) => ({ range: rangeIn(document, edit), newText: edit.text })),
    };
  });
  const moved = plan.moves.map(({ from, to }) => ({
    kind: 'rename' as const,
    oldUri: view.uriOf(from),
    newUri: view.uriOf(to),
  }));
  if (moved.length > 0 && !abilities.resourceOperations?.includes('rename'))
    throw new UsageError('This editor cannot move files for a language server. Run `agentlint rename`.');
  const edit =
    abilities.documentChanges || moved.length > 0
      ? { documentChanges: [...edited, ...moved] }
      : { changes: Object.fromEntries(edited.map(({ textDocument, edits }) => [textDocument.uri, edits])) };
  const { cwd } = view.analysis().workspace.machine.host;
  return { edit, note: unsureLines(afterMoves(plan, cwd)).map(printable).join('\n') };
}
