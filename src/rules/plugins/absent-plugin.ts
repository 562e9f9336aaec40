import { describeAbsence } from '../../runtime/context/plugin-store.ts';
import { closest } from '../../text/suggest.ts';
import { code, didYouMean } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { withSettings } from '../support/examples.ts';

export const absentPlugin: Rule = {
  id: 'absent-plugin',
  severity: 'info',
  summary: 'An enabled plugin is not on this machine, so what rests on it was not checked',
  explanation:
    'That is usual in CI, and no fault. Skills, servers and agents that may be its own are not called missing. Pass a checkout with `--plugin-dir` to have them checked. A name that looks like a slip for one in its marketplace is a warning.',
  example: {
    bad: withSettings('{ "enabledPlugins": { "kit@shop": true } }'),
    good: withSettings('{ "enabledPlugins": { "kit@shop": false } }'),
  },
  on: {
    absentPlugin({ switch: wanted, absence }, { session, report }) {
      const meant =
        absence === 'not-listed' ? closest(wanted.name, session.plugins.offeredBy(wanted.marketplace)) : undefined;
      const outcome = meant
        ? `it does not load.${didYouMean(`${meant}@${wanted.marketplace}`)}`
        : 'references to it were not checked.';
      report({
        at: { path: ['enabledPlugins', wanted.id], part: 'key' },
        severity: meant ? 'warning' : undefined,
        subject: wanted.id,
        message: `${describeAbsence(wanted, absence)}, so ${outcome}`,
      });
    },
    restsOnAbsentPlugin({ entry, plugin }, { report }) {
      report({
        at: entry.place,
        message: `${code(entry.text)} was not checked: ${describeAbsence(plugin.switch, plugin.absence)}.`,
      });
    },
  },
};
