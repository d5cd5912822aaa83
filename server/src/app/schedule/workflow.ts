import { join } from 'node:path';
import { stringify } from 'yaml';
import { runtimeFor, type Config } from '../../model/config';
import { UserError } from '../../system/errors';
import { ROLES, RUN_ROLES, type Role } from '../../workflows/names';
import type { Repository } from '../../repo/location';
import { HOSTED_KINDS, SERVICES, type HostedKind } from '../../adapters/forges/services';
import { RUNTIMES } from '../../adapters/runtimes/registry';
import { clockOf, type SchedulePlan, type ScheduleTimes } from './plan';

const STATE = '/tmp/lineclear';
const IS_PRIVATE = 'github.event.repository.private';

const SANDBOX = `sudo=$(command -v sudo || true)
$sudo apt-get update -qq
$sudo apt-get install -y -qq bubblewrap socat ripgrep
# Ubuntu 24.04 forbids the namespaces that the sandbox needs.
$sudo sysctl -qw kernel.apparmor_restrict_unprivileged_userns=0 || true
`;

const INSTALL = `npm install --global --ignore-scripts "\${PACKAGE:?Set the variable LINECLEAR_PACKAGE.}"
`;

/** For a board whose requests may be private while the repository, and so its workflows' logs, are public. */
const HIDE_OUTPUT = `if [ "$IS_PRIVATE" != true ]; then
  echo "The output is not shown: it quotes requests, and this log is public."
  exec >/dev/null 2>&1
fi
`;

/** A board on the forge's own service needs no secret of its own. */
function boardSecrets({ board: { kind }, forge }: Config): string[] {
  if (kind === 'folder' || kind === forge.kind) return [];
  return [kind === 'wordpress' ? 'LINECLEAR_BOARD_PASSWORD' : SERVICES[kind].boardSecret];
}

/** Any one of a runtime's variables signs it in. */
function agentSecrets(config: Config, roles: readonly Role[]): string[] {
  const names = roles
    .map((role) => runtimeFor(config, role))
    .flatMap(({ kind, env }) => env ?? (kind === 'command' ? [] : RUNTIMES[kind].ciKeys));
  return [...new Set(names)].filter((name) => /^\w+$/.test(name));
}

interface Job {
  command: string;
  roles: readonly Role[];
  /** The folder of the state folder to keep, and the name to keep it under. */
  records: string;
  artifact: string;
}

function jobOf(kind: HostedKind, prefix: string, config: Config, { command, roles, records, artifact }: Job): object {
  const installs = roles
    .map((role) => runtimeFor(config, role))
    .flatMap((runtime) => (runtime.kind === 'command' ? [] : `${RUNTIMES[runtime.kind].install}\n`));
  const names = [
    'LINECLEAR_FORGE_TOKEN',
    ...boardSecrets(config),
    ...agentSecrets(config, roles),
    'LINECLEAR_NOTIFY_WEBHOOK',
  ];
  const secrets = Object.fromEntries(names.map((name) => [name, `\${{ secrets.${name} }}`]));
  const checkout = { 'fetch-depth': 0, 'persist-credentials': false, ...(config.base && { ref: config.base }) };
  const { board, forge } = config;
  const isBoardElsewhere = board.kind !== forge.kind || (board.url ?? board.repo) !== undefined;
  return {
    'runs-on': 'ubuntu-latest',
    steps: [
      { uses: 'actions/checkout@v4', with: checkout },
      { uses: 'actions/setup-node@v4', with: { 'node-version': 22 } },
      ...(config.sandbox ? [{ name: 'Install the sandbox', run: SANDBOX }] : []),
      {
        name: 'Install Lineclear and the agents',
        env: { PACKAGE: '${{ vars.LINECLEAR_PACKAGE }}' },
        run: INSTALL + [...new Set(installs)].join(''),
      },
      {
        name: `lineclear ${command}`,
        ...(prefix && { 'working-directory': prefix }),
        env: { LINECLEAR_HOME: STATE, ...(isBoardElsewhere && { IS_PRIVATE: `\${{ ${IS_PRIVATE} }}` }), ...secrets },
        run: `${isBoardElsewhere ? HIDE_OUTPUT : ''}# 3 says that a person must act.\nlineclear ${command} || [ $? -eq 3 ]\n`,
      },
      {
        // Anyone may download a public repository's artifacts, and a record holds the customers' own words.
        if: `always() && ${IS_PRIVATE}`,
        uses: SERVICES[kind].uploadAction,
        with: { name: artifact, path: `${STATE}/${records}`, 'if-no-files-found': 'ignore' },
      },
    ],
  };
}

function nextSteps(config: Config): string[] {
  const agents = agentSecrets(config, ROLES);
  return [
    "Set the repository's variable LINECLEAR_PACKAGE to the URL of the file that `npm pack` makes of Lineclear.",
    `Add the secrets ${['LINECLEAR_FORGE_TOKEN', ...boardSecrets(config)].join(', ')}, and if you wish LINECLEAR_NOTIFY_WEBHOOK. Use a personal token, since a pull request from the runner's own starts no CI.`,
    ...(agents.length > 0
      ? [`Add a secret that signs each agent in, from: ${agents.join(', ')}. Leave the others unset.`]
      : []),
    "Add the steps that install your project's own tools, and commit both files to the default branch.",
  ];
}

/** The commands are those that a person would type. The runners share nothing but the board's claim. */
export function workflowPlan(
  kind: HostedKind,
  { root, prefix }: Repository,
  config: Config,
  when: ScheduleTimes,
): SchedulePlan {
  if (config.board.kind === 'folder')
    throw new UserError(
      `The folder board's queue is on this machine alone, so a runner would find it empty. Set \`board\` to ${HOSTED_KINDS.join(', ')} or wordpress.`,
    );
  if (config.forge.kind === 'local')
    throw new UserError(
      `With the \`local\` forge, a run's branch would be lost with its runner. Set \`forge\` to ${HOSTED_KINDS.join(' or ')}.`,
    );

  const { hour, minute, weekday } = clockOf(when);
  const file = (name: string, days: string, settings: object): [string, string] => {
    const on = { schedule: [{ cron: `${minute} ${hour} * * ${days}` }], workflow_dispatch: {} };
    const workflow = { name: `Lineclear ${name}`, on, permissions: { contents: 'read' }, jobs: { [name]: settings } };
    const head = "# Written by `lineclear schedule`. Add the steps that install your project's own tools.\n";
    const suffix = prefix.replace(/\W+/g, '-');
    return [
      join(root, SERVICES[kind].workflowFolder(root), `lineclear-${suffix}${name}.yml`),
      head + stringify(workflow, { lineWidth: 0 }),
    ];
  };
  const job = (settings: Job): object => jobOf(kind, prefix, config, settings);
  const runner = Array.from({ length: when.jobs }, (_, index) => index + 1);
  const share = Math.max(config.budget.work_usd / when.jobs, 0.01).toFixed(2);
  const files = new Map([
    file(
      'triage',
      String(weekday),
      job({ command: 'triage', roles: ['triage'], records: 'triage', artifact: 'triage' }),
    ),
    file('work', '*', {
      strategy: { 'fail-fast': false, matrix: { runner } },
      ...job({
        command: `work --budget ${share}`,
        roles: RUN_ROLES,
        records: 'runs',
        artifact: 'records-${{ matrix.runner }}',
      }),
    }),
  ]);
  return { files, next: nextSteps(config) };
}
