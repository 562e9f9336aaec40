import type { Host } from '../../host/host.ts';
import { isRecord, isString, remember, type ValuePath } from '../../text/values.ts';
import type { ContextFile } from '../load/loader.ts';
import { faultOfRule, PermissionRules, permissionRules } from './permission-rules.ts';
import type { Layer } from './settings-layers.ts';

/** A value, and where it stands. */
export interface Setting<Value = unknown> {
  value: Value;
  layer: Layer;
  path: ValuePath;
}

export interface Variable {
  name: string;
  value: string;
  /** Undefined when it comes from the shell. */
  setting?: Setting;
}

/** What `strictPluginOnlyCustomization` can reserve for plugins and the organisation. */
export type Customisation = 'agents' | 'skills' | 'hooks' | 'mcp';

export const isManaged = ({ layer }: { layer: Layer }): boolean => layer.scope === 'managed';

/** Settings files, highest precedence first, over the environment. */
export class Settings {
  readonly layers: Layer[];
  private readonly environment: Host['env'];
  readonly files: ContextFile[];
  /** The managed setting that voids all other layers' permission rules. */
  readonly managedRulesOnly?: Setting;
  readonly rules: PermissionRules;
  private readonly variables = new Map<string, Variable | undefined>();

  constructor(layers: Layer[], environment: Host['env']) {
    this.layers = layers;
    this.environment = environment;
    this.files = layers.map(({ file }) => file);
    this.managedRulesOnly = this.managedSwitch('allowManagedPermissionRulesOnly');
    const rules = layers.flatMap(permissionRules);
    this.rules = new PermissionRules(
      rules.filter((rule) => (!this.managedRulesOnly || isManaged(rule)) && !faultOfRule(rule)),
    );
  }

  /** A key as each layer sets it. */
  all(key: string, innerKey?: string): Setting[] {
    const found: Setting[] = [];
    for (const layer of this.layers) {
      const outer = layer.value[key];
      const value = innerKey === undefined ? outer : isRecord(outer) ? outer[innerKey] : undefined;
      if (value !== undefined) found.push({ value, layer, path: innerKey === undefined ? [key] : [key, innerKey] });
    }
    return found;
  }

  get(key: string, innerKey?: string): Setting | undefined {
    return this.all(key, innerKey)[0];
  }

  text(key: string, innerKey?: string): Setting<string> | undefined {
    const found = this.get(key, innerKey);
    return isString(found?.value) && found.value !== '' ? (found as Setting<string>) : undefined;
  }

  /** A key that only managed settings can turn on, if they do. */
  managedSwitch(key: string): Setting | undefined {
    const found = this.get(key);
    return found?.value === true && isManaged(found) ? found : undefined;
  }

  /** The managed setting that keeps projects and people from adding their own of a kind. */
  pluginOnly(kind: Customisation): Setting | undefined {
    return this.all('strictPluginOnlyCustomization').find(
      (it) => isManaged(it) && (it.value === true || (Array.isArray(it.value) && it.value.includes(kind))),
    );
  }

  /** A list, or a map's keys, gathered from every file. */
  names(key: string): string[] {
    return this.all(key).flatMap(({ value }) =>
      isRecord(value) ? Object.keys(value).filter((name) => value[name]) : Array.isArray(value) ? value : [],
    );
  }

  /** `env` in settings wins over the shell. */
  variable(name: string): Variable | undefined {
    return remember(this.variables, name, () => {
      const setting = this.get('env', name);
      const value = setting ? setting.value : this.environment[name];
      return value !== undefined && value !== '' && typeof value !== 'object'
        ? { name, value: String(value), setting }
        : undefined;
    });
  }

  isOn(variable: string): boolean {
    return this.reads(variable, /^(?:1|true|yes|on)$/i);
  }

  /** Set to a word for no, which is not the same as unset. */
  isOff(variable: string): boolean {
    return this.reads(variable, /^(?:0|false|no|off)$/i);
  }

  private reads(variable: string, words: RegExp): boolean {
    const found = this.variable(variable);
    return found !== undefined && words.test(found.value.trim());
  }
}
