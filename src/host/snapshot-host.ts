import { remember } from '../text/values.ts';
import type { Host } from './host.ts';

function remembering<Rest extends unknown[], Answer>(ask: (path: string, ...rest: Rest) => Answer) {
  const answers = new Map<string, Answer>();
  return (path: string, ...rest: Rest): Answer => remember(answers, path, () => ask(path, ...rest));
}

/** Asks the host each question once, so that repeated analyses are quick and see one state of the disk. */
export const snapshotHost = (base: Host): Host => ({
  ...base,
  read: remembering((file, byteLimit: number) => base.read(file, byteLimit)),
  list: remembering(base.list),
  kindOf: remembering(base.kindOf),
  realPath: remembering(base.realPath),
});
