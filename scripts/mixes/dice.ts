import { createHash } from 'node:crypto';

/** Choices that depend on the seed alone, on any machine and any version of Node. */
export class Dice {
  private readonly seed: string;
  private throws = 0;

  constructor(seed: string) {
    this.seed = seed;
  }

  private next(): number {
    return (
      createHash('sha256')
        .update(`${this.seed}/${this.throws++}`)
        .digest()
        .readUInt32BE() /
      2 ** 32
    );
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  one<const T>(choices: readonly T[]): T {
    return choices[Math.floor(this.next() * choices.length)] as T;
  }

  /** One of the choices, or undefined. */
  maybe<const T>(probability: number, choices: readonly T[]): T | undefined {
    return this.chance(probability) ? this.one(choices) : undefined;
  }

  /** Each choice with that probability, or undefined when none is left. */
  some<const T>(probability: number, choices: readonly T[]): T[] | undefined {
    const chosen = choices.filter(() => this.chance(probability));
    return chosen.length > 0 ? chosen : undefined;
  }
}
