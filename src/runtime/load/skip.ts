import type { HeaderFault } from '../../parse/document.ts';
import { describeIssue, type SchemaIssue } from '../../spec/validate.ts';
import { showPath, type ValuePath } from '../../text/values.ts';
import { code } from '../../text/words.ts';

/** Why Claude Code loads nothing of a plugin, wherever it is started. */
export type PluginFault = 'invalid-manifest' | 'invalid-agents' | 'invalid-listing' | 'two-manifests';

/** Why a sound plugin does not load in one session. */
export type PluginRefusal = 'switched-off' | 'managed' | 'untrusted' | 'name-taken' | 'dependency';

/** Why Claude Code does not load a definition. */
export type SkipCause =
  | { kind: 'header'; fault: HeaderFault }
  | { kind: 'field'; issue: SchemaIssue }
  | { kind: 'stray-guard'; path: ValuePath }
  | { kind: 'plugin'; cause: PluginFault | PluginRefusal }
  | { kind: 'invalid-flag' | 'untrusted-namesake' | 'plugin-only' };

const PLUGIN_REASONS: Record<PluginFault | PluginRefusal, string> = {
  'invalid-manifest': "its plugin's manifest is invalid",
  'invalid-agents': "its plugin's `agents` list is invalid",
  'invalid-listing': "its plugin's marketplace entry cannot be installed",
  'two-manifests': 'its plugin has a manifest, and a marketplace entry with `strict: false` and components',
  'switched-off': 'its plugin is not enabled',
  managed: 'managed settings shut its plugin out',
  untrusted: "its plugin is in the project's skills folder, and the project is not trusted",
  'name-taken': "another plugin has its plugin's name",
  dependency: 'its plugin depends on one that does not load',
};

function describeFault(fault: HeaderFault): string {
  switch (fault.kind) {
    case 'unreadable':
      return `it cannot be read (${fault.detail})`;
    case 'limit':
      return fault.reason.replace(/^The/, 'the');
    case 'utf-16':
      return 'it is saved as UTF-16';
    case 'bare-cr':
      return 'its lines end in bare carriage returns';
    case 'absent':
      return 'it does not start with a `---` header';
    case 'unclosed':
      return 'its header is never closed';
    case 'not-a-map':
      return 'its header is not a map of fields';
    case 'syntax':
      return 'its header is not valid YAML';
  }
}

export function describeSkip(cause: SkipCause): string {
  switch (cause.kind) {
    case 'header':
      return describeFault(cause.fault);
    case 'field':
      return describeIssue(cause.issue);
    case 'stray-guard':
      return `${code(showPath(cause.path))} looks like a guard hook in the wrong place`;
    case 'plugin':
      return PLUGIN_REASONS[cause.cause];
    case 'invalid-flag':
      return 'the `--agents` JSON is invalid';
    case 'untrusted-namesake':
      return 'its folder is not trusted, and a built-in, personal or plugin agent has the same name';
    case 'plugin-only':
      return 'managed settings allow agents only from plugins and the organisation (`strictPluginOnlyCustomization`)';
  }
}
