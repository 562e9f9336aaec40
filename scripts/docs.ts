// npm run docs: rewrites the rule reference, and the output under each command that the docs show.
import { writeFileSync } from 'node:fs';
import { generatedDocs } from './support/generated-docs.ts';

for (const [file, text] of await generatedDocs()) writeFileSync(file, text);
