import type { Place } from '../../parse/place.ts';
import type { Listing } from '../../runtime/load/marketplace.ts';
import { componentsIn } from '../../runtime/load/plugin.ts';
import { describeIssue } from '../../spec/validate.ts';
import { closest } from '../../text/suggest.ts';
import { isString, type ValuePath } from '../../text/values.ts';
import { capitalised, code, didYouMean, list } from '../../text/words.ts';
import type { MarketplaceOutcomes } from '../outcomes/plugins.ts';
import type { Report } from '../report.ts';
import type { Rule } from '../rule.ts';
import { agentWith, MANIFEST, PLUGIN_AGENT } from '../support/examples.ts';

const FAILS = 'so the plugin cannot be installed';

function within({ index, entry }: Listing, ...path: ValuePath): { at: Place; subject: string } {
  return {
    at: { path: ['plugins', index, ...path] },
    subject: `${isString(entry.name) ? entry.name : index} ${path[0] ?? ''}`.trim(),
  };
}

function describe({ listing, fault, marketplace }: MarketplaceOutcomes['uninstallableEntry']): Report {
  const { name, source } = listing.entry;
  const atSource = (message: string) => ({
    ...within(listing, 'source'),
    message: `${code(String(source))} ${message}`,
  });
  switch (fault.kind) {
    case 'invalid':
      return {
        ...within(listing, ...fault.issue.path),
        message: `${capitalised(describeIssue(fault.issue))}, ${FAILS}.`,
      };
    case 'repeated':
      return {
        ...within(listing, 'name'),
        message: `An earlier entry is also called ${code(String(name))}, so this one cannot be installed. Rename or remove it.`,
      };
    case 'bare-source':
      return atSource(`is not a path, ${FAILS}. Write ${code(`./${source}`)}, or set \`metadata.pluginRoot\`.`);
    case 'outside':
      return atSource(`is outside the marketplace, ${FAILS}. Move the plugin into it, or give a git source.`);
    case 'missing-source': {
      const written = String(source);
      const parent = written.slice(0, written.replace(/\/+$/, '').lastIndexOf('/') + 1);
      const meant = closest(written.slice(parent.length), marketplace.foldersBeside(listing));
      const ignoresRoot = marketplace.pluginRoot !== undefined && written.startsWith('./');
      const advice = ignoresRoot
        ? ' `metadata.pluginRoot` applies only to a one-word source, so write the whole path.'
        : ' Correct the path.';
      return atSource(`is not a folder, ${FAILS}.${didYouMean(meant && parent + meant) || advice}`);
    }
  }
}

const selling = (source: string) => ({
  '.claude-plugin/marketplace.json': `{ "name": "shop", "owner": { "name": "Shop" }, "plugins": [{ "name": "kit", "source": "${source}" }] }`,
  [`review-kit/${MANIFEST}`]: '{ "name": "kit" }',
  [`review-kit/${PLUGIN_AGENT}`]: agentWith('tools: Read'),
});

export const marketplaceEntry: Rule = {
  id: 'marketplace-entry',
  severity: 'error',
  summary: "A marketplace's entry cannot be installed, or loads nothing",
  explanation:
    'The other entries still work, so only those who install this one find out. A remote `source` is checked for its form, and never fetched.',
  example: { bad: selling('./reveiw-kit'), good: selling('./review-kit') },
  on: {
    uninstallableEntry: (outcome, { report }) => report(describe(outcome)),
    secondManifest(listing, { report }) {
      report({
        ...within(listing, 'strict'),
        message: `The plugin has a plugin.json, and this entry has \`strict: false\` and ${list(componentsIn(listing).map(code))}, so it installs and loads nothing. Remove \`strict\`, or the plugin.json.`,
      });
    },
    unlistedDependency({ listing, dependency }, { report }) {
      report({
        at: within(listing, 'name').at,
        subject: `${listing.entry.name} needs ${dependency.name}`,
        message: `The plugin depends on ${code(dependency.name)}, which this marketplace does not list, so it loads nothing. List that, or name its marketplace in \`dependencies\`.`,
      });
    },
  },
};
