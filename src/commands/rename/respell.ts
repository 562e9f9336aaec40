import { bareName } from '../../runtime/context/names.ts';
import { type Reference, targetOf } from '../../runtime/references/reference.ts';
import { capitalised } from '../../text/words.ts';

/** `name` with the capitals and separators of `model`, so that renaming back restores a loosely spelt call. */
function styledLike(model: string, name: string): string {
  const words = name.toLowerCase().split(/[\s_-]+/);
  const isUpper = model === model.toUpperCase();
  const isCapitalised = model === capitalised(model);
  const capitalisesRest = /.\p{Lu}/u.test(model);
  const separator = /[\s_-]/.exec(model)?.[0] ?? (capitalisesRest && !isUpper ? '' : '-');
  const styled = (word: string, index: number) =>
    isUpper ? word.toUpperCase() : (index === 0 ? isCapitalised : capitalisesRest) ? capitalised(word) : word;
  return words.map(styled).join(separator);
}

/** What a reference to an agent becomes when its name changes, or undefined if that takes a person to say. */
export function respelt({ name, kind, outcome }: Reference, from: string, to: string): string | undefined {
  const written = bareName(name);
  const prefix = name.slice(0, -written.length);
  if (written === from) return prefix + to;
  return kind === 'call' && targetOf(outcome) ? prefix + styledLike(written, to) : undefined;
}
