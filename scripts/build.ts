// Builds dist/. It prints nothing on stdout: older pre-commit reads all of `npm pack`'s stdout as a file name.
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { thirdPartyNotices } from './build/notices.js';
import { generateValidators } from './build/validators.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** Gives one package a substitute for one of its imports. */
function substitute(importer: string, specifier: RegExp, contents: string): Plugin {
  const namespace = `substitute-for-${importer}`;
  return {
    name: namespace,
    setup(bundler) {
      bundler.onResolve({ filter: specifier }, (found) =>
        found.namespace === 'file' && found.importer.split(path.sep).includes(importer)
          ? { path: found.path, namespace }
          : undefined,
      );
      bundler.onLoad({ filter: /./, namespace }, () => ({ contents }));
    },
  };
}

const shared: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  minify: true,
  metafile: true,
  legalComments: 'none',
  mainFields: ['module', 'main'],
  logLevel: 'warning',
  plugins: [
    // Commander needs child_process only for external subcommands, and loading it slows every start.
    substitute(
      'commander',
      /^node:child_process$/,
      'exports.spawn = (...a) => require("node:child_process").spawn(...a)',
    ),
    // gray-matter only splits here. Its engines are js-yaml 3 and `eval`.
    substitute('gray-matter', /\/engines$/, 'module.exports = {}'),
  ],
};
// Node starts a CommonJS bundle sooner than an ES module.
const commonJs: BuildOptions = {
  ...shared,
  format: 'cjs',
  define: { 'import.meta.url': '__filename' },
  supported: { 'dynamic-import': false },
  outExtension: { '.js': '.cjs' },
};

rmSync('dist', { recursive: true, force: true });
writeFileSync('src/spec/validators.generated.js', generateValidators());

const lazyEntries = readdirSync('src/lazy').filter((name) => name !== 'load.ts');
const results = await Promise.all([
  build({ ...commonJs, entryPoints: { agentlint: 'src/bin.ts' }, outdir: 'dist' }),
  build({ ...commonJs, entryPoints: lazyEntries.map((name) => `src/lazy/${name}`), outdir: 'dist/lazy' }),
  build({ ...shared, entryPoints: ['src/index.ts'], outdir: 'dist', format: 'esm', minify: false }),
]);
chmodSync('dist/agentlint.cjs', 0o755);
const bundledFiles = results.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}));
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(bundledFiles));

if (!process.argv.includes('--no-types')) {
  const typescript = path.dirname(createRequire(import.meta.url).resolve('typescript/package.json'));
  execFileSync(process.execPath, [path.join(typescript, 'bin/tsc'), '-p', 'tsconfig.types.json'], {
    stdio: ['ignore', process.stderr, process.stderr],
  });
}
