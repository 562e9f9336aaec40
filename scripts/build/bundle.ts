import path from 'node:path';
import { build, type OutputOptions, type Plugin } from 'rolldown';

/** Gives one package a substitute for one of its imports. */
function substitute(importer: string, specifier: string, code: string): Plugin {
  const id = `\0substitute-for-${importer}.cjs`;
  return {
    name: id.slice(1),
    resolveId: (source, from) => (source === specifier && from?.split(/[\\/]/).includes(importer) ? id : null),
    load: (requested) => (requested === id ? code : null),
  };
}

/** Bundles one entry point, and gives the source files that went in. */
export async function bundle(input: string, output: OutputOptions): Promise<string[]> {
  const { output: files } = await build({
    input,
    platform: 'node',
    // The editor gives this to its extensions.
    external: ['vscode'],
    preserveEntrySignatures: 'allow-extension',
    // No source file is imported for its effects, so one that only a deferred part uses can go into that part's chunk.
    treeshake: { moduleSideEffects: (id) => id.includes('node_modules') },
    resolve: { mainFields: ['module', 'main'] },
    transform: {
      // The extension runs these same bundles on VS Code's own Node.
      target: 'node22',
      define: output.format === 'cjs' ? { 'import.meta.url': '__filename', COMMAND_REQUIRE: 'require' } : {},
    },
    plugins: [
      // Commander needs child_process only for external subcommands, and loading it slows every start.
      substitute('commander', 'node:child_process', 'module.exports = {};'),
      // gray-matter only splits here. Its engines are js-yaml 3 and `eval`.
      substitute('gray-matter', './engines', 'module.exports = {};'),
      substitute('gray-matter', './lib/engines', 'module.exports = {};'),
    ],
    output: {
      // One character outside ASCII makes V8 hold and scan the whole source at two bytes a character.
      charset: 'ascii',
      minify: !process.env.AGENTLINT_DEBUG,
      comments: false,
      strict: true,
      exports: 'named',
      // Each use of a top-level `const` is checked for coming too early, which adds up before V8 optimises.
      topLevelVar: true,
      dynamicImportInCjs: false,
      ...output,
    },
  });
  const modules = files.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
  return modules.filter((id) => path.isAbsolute(id)).map((id) => path.relative('.', id).replaceAll(path.sep, '/'));
}
