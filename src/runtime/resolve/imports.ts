// The `@path` imports of a CLAUDE.md or rule, as fixtures/conformance/imports.yaml records them.
import path from 'node:path';
import type { Host } from '../../host/host.ts';
import type { MarkdownDocument } from '../../parse/document.ts';
import { Prose } from '../../parse/prose.ts';
import type { Search } from '../../parse/search.ts';

/** After white space or Markdown's own marks, and up to a space that is not escaped. */
const IMPORT: Search = { clues: ['@'], pattern: /@(?<![^\s*_[]@)((?:[^\s\\]|\\ ){1,1024})/y };
const AFTER_PATH = /[#*\]].*$/;
const PUNCTUATION = /[.,:;!?)_]{1,16}$/;
/** Claude Code imports a file with no extension, or one that it knows as text. These are the common ones. */
const TEXT_EXTENSIONS = new Set(
  `md mdx txt rst adoc json yaml yml toml ini cfg conf xml csv html css scss sql graphql proto sh bash zsh ps1 js jsx
   mjs cjs ts tsx mts cts vue svelte py rb php go rs java kt scala swift c h cc cpp hpp cs lua dart ex exs`.split(
    /\s+/,
  ),
);

function isTextFile(host: Host, file: string): boolean {
  const extension = path.extname(file).slice(1).toLowerCase();
  return (extension === '' || TEXT_EXTENSIONS.has(extension)) && host.kindOf(file) === 'file';
}

/** The existing files that a document imports, outside code and comments. */
export function importsOf(document: MarkdownDocument, host: Host): string[] {
  const prose = new Prose(document);
  const resolved = (written: string) =>
    written.startsWith('~/')
      ? path.join(host.home, written.slice(2))
      : path.resolve(path.dirname(document.source.path), written);
  return prose.matches(IMPORT).flatMap(({ 1: text = '', index }) => {
    const written = text.replace(AFTER_PATH, '').replaceAll('\\ ', ' ');
    const file = [written, written.replace(PUNCTUATION, '')].map(resolved).find((it) => isTextFile(host, it));
    return file && (prose.is('text', index) || prose.is('link', index)) ? file : [];
  });
}
