import { UsageError } from '../text/usage-error.ts';
import { code } from '../text/words.ts';

/** Windows can neither create nor check out such a file. */
const DEVICE_NAME = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;

export function requirePortableFileName(name: string): void {
  if (DEVICE_NAME.test(name))
    throw new UsageError(`Windows cannot hold a file named ${code(name)}. Choose another name.`);
}
