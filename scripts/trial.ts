// npm run trial NAME: tries one interface with the real programs that users have. docs/conformance.md lists them.
import { readdirSync } from 'node:fs';

const names = readdirSync(new URL('trials', import.meta.url)).map((file) => file.replace(/\.ts$/, ''));
const name = process.argv[2] ?? '';
if (!names.includes(name)) {
  console.error(`Name a trial: ${names.join(', ')}.`);
  process.exit(2);
}
await import(`./trials/${name}.ts`);
console.log(`The ${name} trial passed.`);
