import { spawnSync } from 'node:child_process';
import os from 'node:os';
import { entriesOf, type Host } from '../host/host.ts';
import { SYSTEM_MANAGED_FOLDER } from '../host/node-host.ts';
import { child } from '../host/paths.ts';
import { Loader } from '../runtime/load/loader.ts';
import { UsageError } from '../text/usage-error.ts';
import { isRecord } from '../text/values.ts';

const SUPPLIES_CREDENTIALS = /^(?:apiKeyHelper|aws\w+|gcp\w+|forceLogin\w+|policyHelpers?|proxyAuthHelper)$/;
const REDIRECTS =
  /^(?:ANTHROPIC_(?!DEFAULT_|MODEL$|SMALL_FAST_MODEL$)|CLAUDE_CODE_(?:USE_(?!POWERSHELL)|OAUTH|API_|CLIENT_)|CLAUDE_CONFIG_DIR$|AWS_|GOOGLE_|(?:HTTPS?|ALL)_PROXY$)/i;

function objectionTo(loader: Loader, file: string): string | undefined {
  const found = loader.json(file);
  if (!found) return undefined;
  if (!found.value) return `${file} cannot be read`;
  const { env } = found.value;
  const key =
    Object.keys(found.value).find((it) => SUPPLIES_CREDENTIALS.test(it)) ??
    Object.keys(isRecord(env) ? env : {}).find((it) => REDIRECTS.test(it));
  return key && `${file} sets ${key}`;
}

/** Policy from a device manager is not in a form that can be read here. */
function deviceManagement(host: Host): string | undefined {
  if (process.platform === 'darwin') {
    const profiles = ['', `${os.userInfo().username}/`].map(
      (user) => `/Library/Managed Preferences/${user}com.anthropic.claudecode.plist`,
    );
    return profiles.find((profile) => host.kindOf(profile));
  }
  const keys =
    process.platform === 'win32' ? ['HKLM', 'HKCU'].map((hive) => `${hive}\\SOFTWARE\\Policies\\ClaudeCode`) : [];
  return keys.find((key) => spawnSync(`${process.env.SystemRoot}\\System32\\reg.exe`, ['query', key]).status === 0);
}

/** Managed settings win over the environment, so with some of them a run could reach the real API on a real account. */
export function requireNoManagedRedirect(host: Host): void {
  const loader = new Loader(host);
  const files = [...new Set([SYSTEM_MANAGED_FOLDER, host.managedFolder])].flatMap((folder) => {
    const dropIns = child(folder, 'managed-settings.d');
    const names = entriesOf(host, dropIns)
      .map(({ name }) => name)
      .filter((name) => name.endsWith('.json'));
    return [child(folder, 'managed-settings.json'), ...names.map((name) => child(dropIns, name))];
  });
  const profile = deviceManagement(host);
  const objection =
    files.map((file) => objectionTo(loader, file)).find(Boolean) ??
    (profile && `${profile} holds a policy that cannot be inspected`);
  if (objection)
    throw new UsageError(
      `verify will not run here: ${objection}, and managed settings could send requests to a real API or supply credentials.`,
    );
}
