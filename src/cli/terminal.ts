import { fstatSync, readSync, writeSync } from 'node:fs';
import type { Host } from '../host/host.ts';
import { nodeHost } from '../host/node-host.ts';
import { type Screen, screenOf } from '../reporters/layout.ts';
import { LIMITS } from '../spec/limits.ts';
import { UsageError } from '../text/usage-error.ts';

/** The process as commands see it. */
export interface Terminal {
  host: Host;
  screen(): Screen;
  print(text: string | Uint8Array): void;
  /** To stderr. */
  warn(text: string | Uint8Array): void;
  readInput(): Promise<Uint8Array>;
}

/** One byte more than Claude Code's hook input or any agent file could need. */
const MOST_INPUT_BYTES = LIMITS.contextFileBytes + 1;

function isDevice(descriptor: number): boolean {
  try {
    return fstatSync(descriptor).isCharacterDevice();
  } catch {
    return false;
  }
}

/** A reader that has gone away, as `head` does, is not a fault. */
const isReaderGone = ({ code }: NodeJS.ErrnoException): boolean =>
  code === 'EPIPE' || code === 'EOF' || code === 'ECONNRESET';

export class UnwritableOutput extends UsageError {
  constructor({ message }: Error) {
    super(`The output could not be written: ${message}.`);
  }
}

/** Writes straight to the descriptor where it can, since setting up Node's stream for a pipe costs milliseconds. */
function writer(descriptor: 1 | 2, openStream: () => NodeJS.WriteStream): Terminal['print'] {
  let stream: NodeJS.WriteStream | undefined;
  const switchToStream = () => {
    stream = openStream().on('error', (error) => {
      if (descriptor === 2 || isReaderGone(error)) return;
      process.exitCode = 2;
      process.stderr.write(`agentlint: ${new UnwritableOutput(error).message}\n`);
    });
    return stream;
  };
  return (text) => {
    if (stream || isDevice(descriptor)) return void (stream ?? switchToStream()).write(text);
    const bytes = Buffer.from(text);
    let written = 0;
    try {
      while (written < bytes.length) written += writeSync(descriptor, bytes, written);
    } catch (error) {
      const failure = error as NodeJS.ErrnoException;
      if (failure.code === 'EAGAIN') switchToStream().write(bytes.subarray(written));
      else if (descriptor === 1 && !isReaderGone(failure)) throw new UnwritableOutput(failure);
    }
  };
}

const CHUNK_BYTES = 64 * 1024;

/** Reads straight from the descriptor too. A terminal, or a pipe that answers `EAGAIN`, is left to Node's stream. */
async function* inputChunks(): AsyncGenerator<Buffer> {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  const readsDirectly = !isDevice(0);
  while (readsDirectly) {
    let length: number;
    try {
      length = readSync(0, chunk);
    } catch {
      break;
    }
    if (length === 0) return;
    yield Buffer.from(chunk.subarray(0, length));
  }
  yield* process.stdin;
}

export function processTerminal(): Terminal & { finish(exitCode: number): void } {
  const { env } = process;
  let mayHaveUnsentOutput = false;
  const streamOf = (name: 'stdout' | 'stderr') => () => {
    mayHaveUnsentOutput = true;
    return process[name];
  };
  return {
    host: nodeHost(),
    screen() {
      const isTerminal = isDevice(1) && process.stdout.isTTY;
      const isForced = env.FORCE_COLOR !== undefined && env.FORCE_COLOR !== '0' && env.FORCE_COLOR !== '';
      const isColoured = !env.NO_COLOR && (isForced || (isTerminal && env.TERM !== 'dumb'));
      return screenOf(
        Boolean(isColoured),
        Number(env.COLUMNS) || (isTerminal && process.stdout.columns) || Number.POSITIVE_INFINITY,
      );
    },
    print: writer(1, streamOf('stdout')),
    warn: writer(2, streamOf('stderr')),
    finish(exitCode) {
      process.exitCode ||= exitCode;
      // Spares Node taking the heap apart.
      if (!mayHaveUnsentOutput) process.exit();
    },
    async readInput() {
      const chunks: Buffer[] = [];
      let length = 0;
      for await (const chunk of inputChunks()) {
        chunks.push(chunk);
        length += chunk.length;
        if (length >= MOST_INPUT_BYTES) break;
      }
      return Buffer.concat(chunks);
    },
  };
}
