import path from 'node:path';
import { Git } from '../../host/git.ts';
import { entriesOf, type Host } from '../../host/host.ts';
import { relativeTo } from '../../host/paths.ts';
import { shellWord } from '../../text/shell.ts';
import { installFolder, runningCopy } from './installed.ts';
import { existingText, projectRoot, type Step } from './step.ts';

const ACCEPT_LABEL = 'agent-access-accepted';
const COPY_FOLDER = '.github/agentlint';

/** Node comes without Corepack. */
const INSTALL_BY_LOCK_FILE = Object.entries({
  'package-lock.json': 'npm ci',
  'npm-shrinkwrap.json': 'npm ci',
  'pnpm-lock.yaml': 'npx --yes corepack pnpm install --frozen-lockfile',
  'yarn.lock': 'npx --yes corepack yarn install',
});

interface Source {
  /** The command that fetches it, if one must. */
  install?: string;
  agentlint: string;
}

const scalar = (text: string): string => (/^[a-z][\w ./&'-]*$/i.test(text) ? text : JSON.stringify(text));

const workflow = (branch: string, { install, agentlint }: Source): string => `name: agentlint
on:
  pull_request:
    types: [opened, reopened, synchronize, labeled, unlabeled]
  push:
    branches: [${JSON.stringify(branch)}]
permissions:
  contents: read
jobs:
  agentlint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 26
          package-manager-cache: false
${install ? `      - run: ${scalar(install)}\n` : ''}      - name: Lint
        run: |
          ${agentlint} --format github
      # A gain passes only in the run that the label starts, so a later push needs the label to be given again.
      # A pull request runs its own copy of this file: have CODEOWNERS require a review for .github/.
      - name: Stop access that no reviewer accepted
        if: \${{ !cancelled() && github.event_name == 'pull_request' }}
        shell: bash
        env:
          BASE: origin/\${{ github.base_ref }}...
          ACCEPTED: >-
            \${{ github.event.action == 'labeled' && github.event.label.name == '${ACCEPT_LABEL}'
            && github.event.sender.login != github.event.pull_request.user.login }}
        run: |
          status=0
          ${agentlint} diff "$BASE" --fail-on-gain --format markdown | tee -a "$GITHUB_STEP_SUMMARY" || status=$?
          if [ "$status" != 1 ]; then exit "$status"; fi
          if [ "$ACCEPTED" = true ]; then exit 0; fi
          echo "::error::To accept what the summary shows, someone other than the author adds the label ${ACCEPT_LABEL}, removing it first if it is there."
          exit 1
`;

function defaultBranch(host: Host): string {
  const git = new Git(host.cwd, host.env);
  const remote = git.text('symbolic-ref', '--short', 'refs/remotes/origin/HEAD')?.replace(/^origin\//, '');
  const local = git.text('branch', '--list', '--format=%(refname:short)', 'main', 'master')?.split('\n')[0];
  return remote || local || 'main';
}

function installedSource(host: Host, folder: string): Source {
  const where = relativeTo(projectRoot(host), folder);
  const [, install = 'npm install'] = INSTALL_BY_LOCK_FILE.find(([file]) => host.kindOf(path.join(folder, file))) ?? [];
  if (where === '.') return { install, agentlint: 'npx --no -- agentlint' };
  return {
    install: `cd ${shellWord(where)} && ${install}`,
    agentlint: shellWord(`${where}/node_modules/.bin/agentlint`),
  };
}

/** The command's own files, which depend on nothing else, by the paths that they get in `target`. */
function copyOfCommand(host: Host, folder: string, target: string): [string, string][] {
  return entriesOf(host, folder).flatMap(({ name, kind }): [string, string][] => {
    const [from, to] = [path.join(folder, name), path.join(target, name)];
    if (kind === 'folder') return copyOfCommand(host, from, to);
    return /\.(?:cjs|txt)$/.test(name) ? [[to, existingText(host, from) ?? '']] : [];
  });
}

export function planWorkflow(host: Host): Step {
  const root = projectRoot(host);
  const file = path.join(root, '.github', 'workflows', 'agentlint.yml');
  if (host.kindOf(file)) return { file, note: 'It exists already.' };
  const note = `Pull requests are now checked, and one that gives agents more access waits for a reviewer to add the label \`${ACCEPT_LABEL}\`. Create that label, and have CODEOWNERS cover .github/.`;
  const branch = defaultBranch(host);
  const folder = installFolder(host);
  if (folder && host.kindOf(path.join(folder, 'package.json')))
    return { file, text: workflow(branch, installedSource(host, folder)), note };

  const target = path.join(root, COPY_FOLDER);
  return {
    file,
    text: workflow(branch, { agentlint: `node ${COPY_FOLDER}/agentlint.cjs` }),
    companions: new Map([
      ...copyOfCommand(host, path.dirname(host.realPath(runningCopy())), target),
      [path.join(target, '.gitattributes'), '* linguist-generated -text\n'],
    ]),
    note: `${note} No package.json here installs agentlint, so it runs a copy in ${COPY_FOLDER}/. Commit that too.`,
  };
}
