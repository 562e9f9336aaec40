// `availableModels` in settings. Source: observed.
import { familyOf, LONG_CONTEXT_SUFFIX, MODEL_FAMILIES } from '../../spec/models.ts';
import { isString } from '../../text/values.ts';
import { isManaged, type Setting, type Settings } from '../context/settings.ts';

export interface AvailableModels {
  /** Of the highest layer that lists any. */
  setting: Setting;
  entries: string[];
  /** The list binds Claude Code's default model too. */
  isEnforced: boolean;
}

/** Lists add up, but nothing adds to a managed one. Undefined when every model is available. */
export function availableModels(settings: Settings): AvailableModels | undefined {
  const lists = settings.all('availableModels');
  const [setting] = lists;
  if (!setting) return undefined;
  const counts = (it: Setting) => isManaged(it) || !isManaged(setting);
  return {
    setting,
    entries: lists
      .filter(counts)
      .reverse()
      .flatMap(({ value }) => (value as unknown[]).filter(isString)),
    isEnforced: settings.all('enforceAvailableModels').find(counts)?.value === true,
  };
}

const bare = (model: string): string => model.trim().toLowerCase().replace(LONG_CONTEXT_SUFFIX, '');

/** A family allows all its versions unless the list names one, and a version allows its dated forms. */
export function isAvailable({ entries }: AvailableModels, requested: string, id: string): boolean {
  const allowed = entries.map(bare);
  const model = bare(id);
  return allowed.some((entry) => {
    const family = familyOf(entry);
    if (!family) return entry === model || `${model}-`.includes(`claude-${entry.replace(/^claude-/, '')}-`);
    const isNarrowed = allowed.some((other) => !MODEL_FAMILIES.has(other) && other.includes(`${family}-`));
    return !isNarrowed && (entry === bare(requested) || model.includes(family));
  });
}
