import { printable } from '../text/printable.ts';

/** Text that stays text in Markdown, tables included. A word joiner keeps GitHub from notifying an `@name`. */
export const markdownText = (text: string): string =>
  printable(text.replace(/\s+/g, ' '))
    .replace(/[&<>]/g, (character) => `&${{ '&': 'amp', '<': 'lt', '>': 'gt' }[character]};`)
    .replace(/[\\`*_[\]|~#!$]|:(?=\/\/)|(?<=\bwww)\./g, '\\$&')
    .replaceAll('@', '@\u2060');

/** A name as code, or as plain text where it holds something that could end the span or the cell. */
export const markdownCode = (text: string): string =>
  /^[\w :./*()@+-]+$/.test(text) ? `\`${text}\`` : markdownText(text);

/** One of our messages, whose backticks mark code. */
export const markdownMessage = (message: string): string =>
  message
    .split('`')
    .map((part, index) => (index % 2 === 1 ? markdownCode(part) : markdownText(part)))
    .join('');

export const markdownTable = (head: string[], rows: string[][]): string =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |\n`).join('');
