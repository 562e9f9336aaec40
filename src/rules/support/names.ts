import { maskTokens } from '../../text/secrets.ts';

const CONVENTIONAL = /^[a-z\d]+(?:-[a-z\d]+)*$/;

/** A name in the conventional form: lowercase words joined by hyphens. */
export function conventionalName(name: string): string {
  // Spares compiling the patterns for every script.
  if (CONVENTIONAL.test(name)) return name;
  // A token is left out: once respelt, the masker would not know it.
  return maskTokens(name)
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1-$2')
    .toLowerCase()
    .split(/[^\p{L}\p{M}\p{N}.]+/u)
    .filter(Boolean)
    .join('-');
}
