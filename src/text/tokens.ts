/** An estimate: four characters a token for ASCII, and about one for each character of other scripts. */
export function estimateTokens(text: string): number {
  const extraBytes = Buffer.byteLength(text) - text.length;
  return Math.ceil(text.length / 4 + extraBytes * 0.375);
}
