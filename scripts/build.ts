// Builds dist/. It prints nothing on stdout: older pre-commit reads all of `npm pack`'s stdout as a file name.
// `prepare` installs the build tools first, because npm leaves them out when it installs a git URL globally.
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { bundle } from './build/bundle.ts';

import { thirdPartyNotices } from './build/notices.ts';
import { generateValidators } from './build/validators.ts';

process.chdir(path.dirname(import.meta.dirname));
rmSync('dist', { recursive: true, force: true });
for (const [file, code] of Object.entries(generateValidators())) writeFileSync(file, code);

const lazyEntries = readdirSync('src/lazy').filter((name) => !['load.ts', 'schema-names.ts'].includes(name));
// Node starts CommonJS sooner than an ES module.
const bundledFiles = await Promise.all([
  bundle('src/bin.ts', { format: 'cjs', file: 'dist/agentlint.cjs' }),
  bundle('src/cli/start.ts', {
    format: 'cjs',
    dir: 'dist/cli',
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name].cjs',
  }),
  bundle('src/index.ts', { format: 'esm', dir: 'dist', minify: false }),
  ...lazyEntries.map((name) =>
    bundle(`src/lazy/${name}`, { format: 'cjs', dir: 'dist/lazy', entryFileNames: name.replace(/\..*/, '.cjs') }),
  ),
]);
chmodSync('dist/agentlint.cjs', 0o755);
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(bundledFiles.flat()));
// It imports the rules, which need the validators that were generated above.
const { writeCodeCache } = await import('./build/code-cache.ts');
await writeCodeCache();

if (!process.argv.includes('--no-types')) {
  const typescript = path.dirname(createRequire(import.meta.url).resolve('typescript/package.json'));
  execFileSync(process.execPath, [path.join(typescript, 'bin/tsc'), '-p', 'tsconfig.types.json'], {
    stdio: ['ignore', process.stderr, process.stderr],
  });
}
