export type Shell = 'posix' | 'powershell';

// biome-ignore lint/suspicious/noControlCharactersInRegex: these must not reach a terminal raw
const CONTROL = /[\x01-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

function posixWord(word: string): string {
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word)) return word;
  const octal = (character: string) =>
    [...Buffer.from(character)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  return `'${word.replaceAll("'", "'\\''").replace(CONTROL, (character) => `'"$(printf '${octal(character)}')"'`)}'`;
}

function powerShellWord(word: string): string {
  if (/^(?:--?[a-z][a-z-]*|[a-z][\w-]*)$/i.test(word)) return word;
  // PowerShell ends a string at a curly quote too.
  const quoted = `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`;
  const spliced = quoted.replace(CONTROL, (character) => `' + [char]${character.charCodeAt(0)} + '`);
  return spliced === quoted ? quoted : `(${spliced})`;
}

export const shellWord = (word: string, shell: Shell = 'posix'): string =>
  shell === 'posix' ? posixWord(word) : powerShellWord(word);

export interface Command {
  argv: string[];
  cwd: string;
  /** Changes to the environment; null unsets a variable. */
  env: Record<string, null>;
}

export function commandLine({ argv, cwd, env }: Command, shell: Shell): string {
  const words = argv.map((word) => shellWord(word, shell)).join(' ');
  const unset = Object.keys(env);
  if (shell === 'powershell') {
    return [
      `Set-Location -LiteralPath ${shellWord(cwd, shell)} -ErrorAction Stop`,
      ...unset.map((name) => `$env:${name} = $null`),
      words,
    ].join('; ');
  }
  return `cd ${shellWord(cwd)} && ${unset.length > 0 ? `env ${unset.map((name) => `-u ${name} `).join('')}` : ''}${words}`;
}
