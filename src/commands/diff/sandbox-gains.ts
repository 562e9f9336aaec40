// Source: the sandboxing and settings docs.

import { isDeepStrictEqual } from 'node:util';
import { asText } from '../../parse/yaml/node.ts';
import type { Setting, Settings } from '../../runtime/context/settings.ts';
import { asList, isRecord, showPath } from '../../text/values.ts';
import { fitsWildcard } from '../../text/wildcard.ts';
import { code } from '../../text/words.ts';
import { atSetting, type Gained } from './gain.ts';

/** A switch's value when it is unset, and the value that confines less. */
const SWITCHES: Record<string, { usual: boolean; loose: boolean }> = {
  allowAllUnixSockets: { usual: false, loose: true },
  allowLocalBinding: { usual: false, loose: true },
  allowManagedDomainsOnly: { usual: false, loose: false },
  allowManagedReadPathsOnly: { usual: false, loose: false },
  allowUnsandboxedCommands: { usual: true, loose: true },
  autoAllowBashIfSandboxed: { usual: true, loose: true },
  enableWeakerNestedSandbox: { usual: false, loose: true },
  enableWeakerNetworkIsolation: { usual: false, loose: true },
  failIfUnavailable: { usual: false, loose: false },
};

/** Each value in `sandbox` that is not a map, by its path, highest precedence first. */
function leavesOf(settings: Settings): Setting[] {
  const flatten = (setting: Setting): Setting[] =>
    isRecord(setting.value)
      ? Object.entries(setting.value).flatMap(([key, value]) =>
          flatten({ ...setting, value, path: [...setting.path, key] }),
        )
      : [setting];
  return settings.all('sandbox').flatMap(flatten);
}

/** Lists add up over the files. */
const itemsOf = (lists: Setting[]): Setting<string>[] =>
  lists.flatMap((it) =>
    asList(it.value).map((value, index) => ({
      ...it,
      value: asText(value).replace(/(?<=.)\/$/, ''),
      path: [...it.path, index],
    })),
  );

const beyond = (items: Setting<string>[], others: Setting<string>[]) =>
  items.filter(
    ({ value }) => !others.some((other) => fitsWildcard(other.value, value) || value.startsWith(`${other.value}/`)),
  );

function gainsAt(key: string, olds: Setting[], nows: Setting[]): Gained[] {
  const name = key.slice(key.lastIndexOf('.') + 1);
  const [[old], [now]] = [olds, nows];
  if (/^den(?:y|ied)/.test(name))
    return beyond(itemsOf(olds), itemsOf(nows)).map((it) => ({
      summary: `${code(key)} no longer has ${code(it.value)}.`,
      cause: atSetting(it, true),
    }));
  if (Array.isArray((now ?? old)?.value))
    return beyond(itemsOf(nows), itemsOf(olds)).map((it) => ({
      summary: `${code(key)} now has ${code(it.value)}.`,
      cause: atSetting(it),
    }));
  const known = SWITCHES[name];
  const [was, is] = [old?.value ?? known?.usual, now?.value ?? known?.usual];
  // A key that is not known here may loosen either way.
  if (isDeepStrictEqual(was, is) || (known && is !== known.loose)) return [];
  return [
    { summary: `${code(key)} is now ${code(asText(is ?? 'unset'))}.`, cause: atSetting((now ?? old) as Setting, !now) },
  ];
}

export function sandboxGains(before: Settings, after: Settings): Gained[] {
  const [was, is] = [before.get('sandbox', 'enabled'), after.get('sandbox', 'enabled')];
  if (was?.value !== true) return [];
  if (is?.value !== true) return [{ summary: 'The sandbox is off.', cause: atSetting(is ?? was, !is) }];
  const [olds, nows] = [leavesOf(before), leavesOf(after)];
  const keyOf = ({ path }: Setting) => showPath(path);
  return [...new Set([...olds, ...nows].map(keyOf))].flatMap((key) => {
    const isHere = (it: Setting) => keyOf(it) === key;
    return gainsAt(key, olds.filter(isHere), nows.filter(isHere));
  });
}
