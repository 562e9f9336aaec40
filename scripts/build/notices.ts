import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** The licence of every package that has a file in the bundles. */
export function thirdPartyNotices(bundledFiles: string[]): string {
  // Ajv is here as the code it generates.
  const folders = new Set(['node_modules/ajv', ...bundledFiles.flatMap((file) => PACKAGE_FOLDER.exec(file) ?? [])]);
  const notices = [...folders].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
    const licenceFile = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    if (!licenceFile) throw new Error(`${name} is bundled but has no licence file`);
    return `${name} ${version} (${license})\n\n${readFileSync(path.join(folder, licenceFile), 'utf8').trim()}\n`;
  });
  return ['agentlint bundles these packages.\n', ...notices.sort()].join(`\n${'='.repeat(72)}\n`);
}
