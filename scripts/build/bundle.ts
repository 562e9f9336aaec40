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

/** One character outside ASCII makes V8 hold and scan the whole source at two bytes a character. */
const asciiOnly: Plugin = {
  name: 'ascii-only',
  generateBundle(_, files) {
    for (const file of Object.values(files)) {
      if (file.type !== 'chunk') continue;
      file.code = file.code.replace(
        /[\u0080-\uffff]/g,
        (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
      );
    }
  },
};

/** Inside dist/, a lazy library is a relative path away, which spares Node loading its resolver for `#imports`. */
const directLazyLoads: Plugin = {
  name: 'direct-lazy-loads',
  transform(code, id) {
    if (!id.endsWith(path.join('lazy', 'load.ts'))) return null;
    const direct = code.replace('`#lazy/${name}`', '`./lazy/${name}.cjs`');
    if (direct === code) throw new Error('src/lazy/load.ts no longer loads `#lazy/${name}`.');
    return direct;
  },
};

/**
 * A default import of one of Node's modules would be wrapped in a copy that has a getter for every export.
 * This requires each plainly, and once.
 */
const plainBuiltIns: Plugin = {
  name: 'plain-built-ins',
  transform: (code) => code.replace(/^(import \w+ from ')node:(\w+';)$/gm, '$1plain:$2'),
  resolveId: (source) => (source.startsWith('plain:') ? source : null),
  load: (id) => (id.startsWith('plain:') ? `export default require('${id.replace('plain:', 'node:')}');` : null),
};

/** Bundles one entry point, and gives the source files that went in. */
export async function bundle(input: string, output: OutputOptions, ...plugins: Plugin[]): Promise<string[]> {
  const { output: files } = await build({
    input,
    platform: 'node',
    preserveEntrySignatures: 'allow-extension',
    // No source file is imported for its effects, so one that only a deferred part uses can go into that part's chunk.
    treeshake: { moduleSideEffects: (id) => id.includes('node_modules') },
    resolve: { mainFields: ['module', 'main'] },
    transform: { target: 'node20', define: output.format === 'cjs' ? { 'import.meta.url': '__filename' } : {} },
    plugins: [
      ...plugins,
      // Commander needs child_process only for external subcommands, and loading it slows every start.
      substitute('commander', 'node:child_process', 'module.exports = {};'),
      // gray-matter only splits here. Its engines are js-yaml 3 and `eval`.
      substitute('gray-matter', './engines', 'module.exports = {};'),
      substitute('gray-matter', './lib/engines', 'module.exports = {};'),
      directLazyLoads,
      output.format === 'cjs' && plainBuiltIns,
      asciiOnly,
    ],
    output: {
      minify: !process.env.AGENTLINT_DEBUG,
      comments: false,
      strict: true,
      // Each use of a top-level `const` is checked for coming too early, which adds up before V8 optimises.
      topLevelVar: true,
      dynamicImportInCjs: false,
      ...output,
    },
  });
  const modules = files.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
  return modules.filter((id) => path.isAbsolute(id)).map((id) => path.relative('.', id).replaceAll(path.sep, '/'));
}
