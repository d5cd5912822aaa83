import { join } from 'node:path';
import { stringify } from 'yaml';
import { runtimeFor, type Config } from '../../model/config';
import { UserError } from '../../model/errors';
import { ROLES, RUN_ROLES, type Role } from '../../workflows/names';
import type { Repository } from '../../repo/location';
import { RUNTIMES } from '../../adapters/runtimes/registry';
import { clockOf, type Plan, type When } from './plan';

type Service = 'github' | 'gitea';

const STATE = '/tmp/lineclear';

const SANDBOX = `sudo=$(command -v sudo || true)
$sudo apt-get update -qq
$sudo apt-get install -y -qq bubblewrap socat ripgrep
# Ubuntu 24.04 forbids the namespaces that the sandbox needs.
$sudo sysctl -qw kernel.apparmor_restrict_unprivileged_userns=0 || true
`;

const INSTALL = `npm install --global --ignore-scripts "\${PACKAGE:?Set the variable LINECLEAR_PACKAGE.}"
`;

/** For a board that is not the forge's own. */
const BOARD_SECRETS = {
  folder: [],
  wordpress: ['LINECLEAR_BOARD_PASSWORD'],
  github: ['GH_TOKEN'],
  gitea: ['GITEA_TOKEN'],
};

function secretsFor(config: Config, roles: readonly Role[]): string[] {
  const keys = roles
    .map((role) => runtimeFor(config, role))
    .flatMap(({ kind, env }) => env ?? (kind === 'command' ? [] : RUNTIMES[kind].ciKeys));
  const { kind } = config.board;
  const board = kind === config.forge.kind ? [] : BOARD_SECRETS[kind];
  return [
    ...new Set([
      'LINECLEAR_FORGE_TOKEN',
      ...board,
      ...keys.filter((name) => /^\w+$/.test(name)),
      'LINECLEAR_NOTIFY_WEBHOOK',
    ]),
  ];
}

/** The commands are those that a person would type. The runners share nothing but the board's claim. */
export function workflowPlan(service: Service, { root, prefix }: Repository, config: Config, when: When): Plan {
  if (config.board.kind === 'folder')
    throw new UserError(
      "The folder board's queue is on this machine alone, so a runner would find it empty. Set `board` to github, gitea or wordpress.",
    );
  if (config.forge.kind === 'local')
    throw new UserError(
      "With the `local` forge, a run's branch would be lost with its runner. Set `forge` to github or gitea.",
    );

  function job(command: string, roles: readonly Role[], records: string, artifact: string): object {
    const agents = roles
      .map((role) => runtimeFor(config, role))
      .flatMap(({ kind }) => (kind === 'command' ? [] : `${RUNTIMES[kind].install}\n`));
    const secrets = secretsFor(config, roles).map((name) => [name, `\${{ secrets.${name} }}`] as const);
    const checkout = { 'fetch-depth': 0, 'persist-credentials': false, ...(config.base && { ref: config.base }) };
    return {
      'runs-on': 'ubuntu-latest',
      steps: [
        { uses: 'actions/checkout@v4', with: checkout },
        { uses: 'actions/setup-node@v4', with: { 'node-version': 22 } },
        ...(config.sandbox ? [{ name: 'Install the sandbox', run: SANDBOX }] : []),
        {
          name: 'Install Lineclear and the agents',
          env: { PACKAGE: '${{ vars.LINECLEAR_PACKAGE }}' },
          run: INSTALL + [...new Set(agents)].join(''),
        },
        {
          name: `lineclear ${command}`,
          ...(prefix && { 'working-directory': prefix }),
          env: { LINECLEAR_HOME: STATE, ...Object.fromEntries(secrets) },
          run: `# 3 says that a person must act.\nlineclear ${command} || [ $? -eq 3 ]\n`,
        },
        {
          // Anyone may download a public repository's artifacts, and a record holds the customers' own words.
          if: 'always() && github.event.repository.private',
          // Version 4 takes Gitea for an old GitHub Enterprise Server, and refuses it.
          uses: `actions/upload-artifact@${service === 'gitea' ? 'v3' : 'v4'}`,
          with: { name: artifact, path: `${STATE}/${records}`, 'if-no-files-found': 'ignore' },
        },
      ],
    };
  }

  const { hour, minute, weekday } = clockOf(when);
  const file = (name: string, days: string, settings: object): [string, string] => {
    const on = { schedule: [{ cron: `${minute} ${hour} * * ${days}` }], workflow_dispatch: {} };
    const workflow = { name: `Lineclear ${name}`, on, permissions: { contents: 'read' }, jobs: { [name]: settings } };
    const head = "# Written by `lineclear schedule`. Add the steps that install your project's own tools.\n";
    const suffix = prefix.replace(/\W+/g, '-');
    return [
      join(root, `.${service}/workflows/lineclear-${suffix}${name}.yml`),
      head + stringify(workflow, { lineWidth: 0 }),
    ];
  };
  const runner = Array.from({ length: when.jobs }, (_, index) => index + 1);
  const share = Math.max(config.budget.work_usd / when.jobs, 0.01).toFixed(2);
  const files = new Map([
    file('triage', String(weekday), job('triage', ['triage'], 'triage', 'triage')),
    file('work', '*', {
      strategy: { 'fail-fast': false, matrix: { runner } },
      ...job(`work --budget ${share}`, RUN_ROLES, 'runs', 'records-${{ matrix.runner }}'),
    }),
  ]);
  const next = [
    "Set the repository's variable LINECLEAR_PACKAGE to the URL of the file that `npm pack` makes of Lineclear.",
    `Add the secrets ${secretsFor(config, ROLES).join(', ')}. The last is optional. Use a personal token, since a pull request from the runner's own starts no CI.`,
    "Add the steps that install your project's own tools, and commit both files to the default branch.",
  ];
  return { files, next };
}
