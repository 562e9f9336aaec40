import { main } from './main.ts';
import { processTerminal } from './terminal.ts';

/** Runs a command line as this process. */
export async function start(args: string[]): Promise<void> {
  // Files then share allocations; at Node's 8 KiB, most agents would each need their own.
  Buffer.poolSize = 256 * 1024;
  const terminal = processTerminal();
  terminal.finish(await main(args, terminal));
}
