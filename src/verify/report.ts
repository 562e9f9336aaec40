import { hanging, type Screen } from '../reporters/layout.ts';
import { count } from '../text/words.ts';
import type { Check, Verification } from './verify.ts';

function disagreement({ aspect, predicted, observed }: Check): string {
  if (Array.isArray(predicted) && Array.isArray(observed)) {
    const [extra, missing] = [
      observed.filter((it) => !predicted.includes(it)),
      predicted.filter((it) => !observed.includes(it)),
    ];
    return `${aspect}: Claude Code ${[extra.length > 0 && `also gave ${extra.join(', ')}`, missing.length > 0 && `did not give ${missing.join(', ')}`].filter(Boolean).join(', and ')}`;
  }
  const inWords = (value: unknown) => (typeof value === 'boolean' ? (value ? 'yes' : 'no') : String(value ?? 'none'));
  return `${aspect}: predicted ${inWords(predicted)}, observed ${inWords(observed)}`;
}

export function verificationAsText(
  { agents, claudeCodeVersion, modelVersion, unchecked }: Verification,
  { colours, width }: Screen,
): string {
  const lines = agents.flatMap(({ agent, file, holds, checks }) => {
    const held = checks.map(({ aspect, observed }) => (observed === false ? `not ${aspect}` : aspect)).join(', ');
    if (holds) return `${colours.green('held   ')} ${hanging(`${agent}: ${held}`, 8, width)}`;
    const faults = checks
      .filter((check) => !check.holds)
      .map((check) => `        ${hanging(disagreement(check), 8, width)}`);
    return [`${colours.red('differs')} ${hanging(`${agent}${file ? ` (${file})` : ''}`, 8, width)}`, ...faults];
  });
  const differing = agents.filter(({ holds }) => !holds).length;
  const age = claudeCodeVersion === modelVersion ? '' : ` The model was checked against ${modelVersion}.`;
  const verdict = `Claude Code ${claudeCodeVersion}: predictions held for ${agents.length - differing} of ${count(agents.length, 'agent')}.${age}`;
  return `${[...lines, '', colours.bold(hanging(verdict, 0, width)), 'Not checked:', ...unchecked.map((it) => `- ${hanging(it, 2, width)}`)].join('\n')}\n`;
}
