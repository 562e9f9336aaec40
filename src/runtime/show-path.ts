import { isInside, relativeTo } from '../host/paths.ts';
import type { Machine } from './context/machine.ts';

/** A path as messages show it: relative, or from `~` for a personal file. */
export function showPathOf({ host, userFolder }: Machine, path: string): string {
  const isPersonal = isInside(path, userFolder) && isInside(userFolder, host.home);
  return isPersonal ? `~/${relativeTo(host.home, path)}` : relativeTo(host.cwd, path);
}
