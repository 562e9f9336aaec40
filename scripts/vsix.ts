// npm run vsix: writes the VS Code extension, agentlint-VERSION.vsix, in the project's root.
import fs from 'node:fs';
import { VERSION } from '../src/spec/version.ts';
import { packExtension } from './build/vsix.ts';
import { PROJECT } from './support/outside.ts';

process.chdir(PROJECT);
const [file, bytes] = [`agentlint-${VERSION}.vsix`, await packExtension()];
fs.writeFileSync(file, bytes);
console.log(`Wrote ${file} (${Math.round(bytes.length / 1000)} kB). To install it: code --install-extension ${file}`);
