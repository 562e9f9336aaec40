// Cursor. Source: cursor.com/docs/subagents, whose only fields are name, description, model, readonly and is_background.
import { isString, remember } from '../../text/values.ts';
import { readAsDocumented } from './documented.ts';
import { CLAUDE_FOLDER, type Grant, type Reader, type ReaderFile, type Replacement } from './reader.ts';

const OWN_FOLDER = '.cursor';

function grant({ readonly, model }: Record<string, unknown>): Grant {
  const isReadOnly = readonly === true;
  return {
    tools: ['*'],
    equivalents: isReadOnly ? ['Read'] : ['Read', 'Write', 'Edit', 'Bash'],
    cause: isReadOnly ? 'readonly' : 'no-tools-field',
    dropped: [],
    // A read-only agent runs no command that changes state; the docs do not say which those are.
    unsettled: isReadOnly ? ['shell', 'network', 'mcp'] : ['network', 'mcp'],
    model: isString(model) && model !== 'inherit' ? model : undefined,
  };
}

/** `.cursor` wins a name from the folder beside it. */
function replacements(files: readonly ReaderFile[]): Map<ReaderFile, Replacement> {
  const replaced = new Map<ReaderFile, Replacement>();
  const firsts = new Map<string, ReaderFile>();
  for (const file of files.filter(({ reading }) => reading.status === 'loads')) {
    const by = remember(firsts, `${file.folder.in} ${file.reading.name}`, () => file);
    if (by.folder.name === OWN_FOLDER && file.folder.name !== OWN_FOLDER) replaced.set(file, { by });
  }
  return replaced;
}

export const cursor: Reader = {
  id: 'cursor',
  title: 'Cursor',
  evidence: { kind: 'read', source: 'docs' },
  signs: [OWN_FOLDER, '.cursorrules'],
  folders: [
    { name: OWN_FOLDER, in: 'project' },
    { name: CLAUDE_FOLDER, in: 'project' },
    { name: OWN_FOLDER, in: 'home' },
    { name: CLAUDE_FOLDER, in: 'home' },
  ],
  ownFields: ['readonly', 'is_background'],
  readOnlyField: 'readonly',
  ignoresLimits: true,
  read: readAsDocumented(grant),
  replacements,
};
