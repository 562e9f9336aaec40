// A .vsix is a zip of the extension's folder with two XML files beside it. Microsoft's packer is not used, since it
// would add over a hundred packages and native code to every install from git.
import fs from 'node:fs';
import path from 'node:path';
import { zipSync } from 'fflate';
import extension from '../../editors/vscode/package.json' with { type: 'json' };
import { toPosix } from '../../src/host/paths.ts';
import { VERSION } from '../../src/spec/version.ts';
import { scratchFolder } from '../support/outside.ts';
import { bundle } from './bundle.ts';
import { thirdPartyNotices } from './notices.ts';

const SOURCE = 'editors/vscode';
const MEDIA_TYPES = {
  cjs: 'application/javascript',
  json: 'application/json',
  md: 'text/markdown',
  txt: 'text/plain',
  vsixmanifest: 'text/xml',
};

const CONTENT_TYPES = `<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
${Object.entries(MEDIA_TYPES)
  .map(([suffix, type]) => `  <Default Extension=".${suffix}" ContentType="${type}"/>`)
  .join('\n')}
</Types>
`;

const MANIFEST = `<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${extension.name}" Version="${VERSION}" Publisher="${extension.publisher}"/>
    <DisplayName>${extension.displayName}</DisplayName>
    <Description xml:space="preserve">${extension.description}</Description>
    <Categories>${extension.categories.join()}</Categories>
    <Properties>
      <Property Id="Microsoft.VisualStudio.Code.Engine" Value="${extension.engines.vscode}"/>
      <Property Id="Microsoft.VisualStudio.Code.ExtensionKind" Value="${extension.extensionKind.join()}"/>
    </Properties>
    <License>extension/LICENSE.txt</License>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets>
    <Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/>
    <Asset Type="Microsoft.VisualStudio.Services.Content.Details" Path="extension/README.md" Addressable="true"/>
    <Asset Type="Microsoft.VisualStudio.Services.Content.License" Path="extension/LICENSE.txt" Addressable="true"/>
  </Assets>
</PackageManifest>
`;

/** The built command, without the code cache, which only the Node that made it can use. */
const commandFiles = (): [string, Buffer][] =>
  fs
    .readdirSync('dist', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.cjs'))
    .map((name) => [`extension/dist/${toPosix(name)}`, fs.readFileSync(path.join('dist', name))]);

/** The packed extension. Run it in the project's root, after the build. */
export async function packExtension(): Promise<Uint8Array> {
  const client = path.join(scratchFolder(), 'extension.cjs');
  const clientFiles = await bundle(`${SOURCE}/src/extension.ts`, { format: 'cjs', file: client });
  const notices = `${fs.readFileSync('dist/THIRD-PARTY-NOTICES.txt', 'utf8')}\n${thirdPartyNotices(clientFiles)}`;
  const files = {
    '[Content_Types].xml': Buffer.from(CONTENT_TYPES),
    'extension.vsixmanifest': Buffer.from(MANIFEST),
    'extension/package.json': Buffer.from(JSON.stringify({ ...extension, version: VERSION }, null, 2)),
    'extension/README.md': fs.readFileSync(`${SOURCE}/README.md`),
    'extension/LICENSE.txt': fs.readFileSync('LICENSE'),
    'extension/THIRD-PARTY-NOTICES.txt': Buffer.from(notices),
    'extension/schemas/config.schema.json': fs.readFileSync('schemas/config.schema.json'),
    'extension/dist/extension.cjs': fs.readFileSync(client),
    ...Object.fromEntries(commandFiles()),
  };
  return zipSync(files, { level: 9 });
}
