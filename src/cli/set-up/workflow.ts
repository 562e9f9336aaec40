import path from 'node:path';
import type { Host } from '../../host/host.js';
import { installFolder, projectRoot, type Step } from './step.js';

export const WORKFLOW = `name: agentlint
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  agentlint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      - run: npx --no -- agentlint --format github
`;

export function planWorkflow(host: Host): Step {
  const root = projectRoot(host);
  const file = path.join(root, '.github', 'workflows', 'agentlint.yml');
  if (host.kindOf(file)) return { file, note: 'It exists already.' };
  const note =
    installFolder(host) === root
      ? 'Pull requests are now checked.'
      : 'It needs agentlint among the devDependencies at the root of the repository.';
  return { file, text: WORKFLOW, note };
}
