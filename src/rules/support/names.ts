/** A name in the conventional form: lowercase words joined by hyphens. */
export const conventionalName = (name: string): string =>
  name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1-$2')
    .toLowerCase()
    .split(/[^\p{L}\p{M}\p{N}.]+/u)
    .filter(Boolean)
    .join('-');
