import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { inConfigHome, inHome } from '../../../adapters/exec/home';
import { webGroup } from '../facts';
import { shellWords } from '../files';
import { agentVariables, inBin } from '../launcher';
import type { SetupPlan } from '../plan';
import { inSystem, isRoot, siteId, type AgentSite } from '../record';
import { canStartServices, runProgram, succeeds } from '../system';

const HEADING = '# Written by `lineclear site setup`, which overwrites changes.';
const isMac = (): boolean => process.platform === 'darwin';
const isSystem = ({ choices }: AgentSite): boolean => isRoot() && !choices.local;

export function unitFolder(site: AgentSite): string {
  if (isMac()) return inHome('Library/LaunchAgents');
  return isSystem(site) ? inSystem('etc/systemd/system') : inConfigHome('systemd/user');
}

export const unitName = (site: AgentSite, service: string): string =>
  `lineclear-${siteId(site.path)}-${service}.${isMac() ? 'plist' : 'service'}`;

export const dropInName = (site: AgentSite): string => `lineclear-${siteId(site.path)}.conf`;

type Verb = 'enable' | 'restart' | 'disable' | 'is-active';

function control(site: AgentSite, verb: Verb, unit: string): string[] {
  if (!isMac())
    return ['systemctl', ...(isSystem(site) ? [] : ['--user']), verb, ...(verb === 'disable' ? ['--now'] : []), unit];
  const domain = `gui/${process.getuid?.()}`;
  const job = `${domain}/${unit.replace(/\.plist$/, '')}`;
  const words = {
    enable: ['bootstrap', domain, join(unitFolder(site), unit)],
    restart: ['kickstart', '-k', job],
    disable: ['bootout', job],
    'is-active': ['print', job],
  };
  return ['launchctl', ...words[verb]];
}

function serviceLines(site: AgentSite, service: string): string[] {
  const { serviceUser } = site.choices;
  return [
    `ExecStart=/bin/sh ${JSON.stringify(inBin(site, `start-${service}`)).replace(/[%$]/g, '$&$&')}`,
    ...(serviceUser ? [`User=${serviceUser}`, `Group=${webGroup(site)}`, 'UMask=0002', 'NoNewPrivileges=yes'] : []),
  ];
}

export function unitText(site: AgentSite, service: string): string {
  if (isMac()) return launchdJob(site, service);
  return [
    ...[
      HEADING,
      '[Unit]',
      `Description=Lineclear's ${service} service for a WordPress site`,
      'After=network.target',
      '',
    ],
    ...['[Service]', `WorkingDirectory=${site.path.replaceAll('%', '%%')}`, ...serviceLines(site, service)],
    ...[
      'Restart=always',
      'RestartSec=10',
      '',
      '[Install]',
      `WantedBy=${isSystem(site) ? 'multi-user' : 'default'}.target`,
      '',
    ],
  ].join('\n');
}

/** A user's own unit is left as it is, and this goes beside it. Only a move away from root replaces its command. */
export function dropInText(site: AgentSite, service: string): string {
  const variables = Object.entries(agentVariables(site)).map(
    ([name, value]) => `Environment=${JSON.stringify(`${name}=${value}`).replaceAll('%', '%%')}`,
  );
  const moved = site.choices.serviceUser ? ['ExecStart=', ...serviceLines(site, service)] : [];
  return [HEADING, '[Service]', ...variables, ...moved, ''].join('\n');
}

function launchdJob(site: AgentSite, service: string): string {
  const string = (text: string): string => `<string>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</string>`;
  const log = string(join(site.state, `${service}.log`));
  const keys = {
    Label: string(unitName(site, service).replace(/\.plist$/, '')),
    ProgramArguments: `<array>${string(inBin(site, `start-${service}`))}</array>`,
    WorkingDirectory: string(site.path),
    KeepAlive: '<true/>',
    StandardOutPath: log,
    StandardErrorPath: log,
  };
  const lines = Object.entries(keys).map(([key, value]) => `  <key>${key}</key>${value}\n`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n<plist version="1.0"><dict>\n${lines.join('')}</dict></plist>\n`;
}

/** Starts a unit, again whenever `inputs` change. */
export function planStart(plan: SetupPlan, unit: string, inputs: unknown): void {
  const { site } = plan;
  const restart = shellWords(control(site, 'restart', unit));
  plan.restarts.push(restart);
  if (!canStartServices())
    return void plan.notes.push(`${unit} was not started: no service manager is in charge here.`);
  const isActive = (): boolean => succeeds(control(site, 'is-active', unit));
  const isDue = plan.once(unit, inputs, `Start ${unit}`, async () => {
    if (!isMac()) await runProgram([...control(site, 'enable', unit).slice(0, -2), 'daemon-reload']);
    if (!isMac() || !isActive()) await runProgram(control(site, 'enable', unit));
    await runProgram(control(site, 'restart', unit));
  });
  if (!isDue && !isActive()) plan.problems.push(`${unit} is not running. Run \`${restart}\`, and read its log.`);
}

/** Takes out this site's units and drop-ins, other than those to keep. */
export function planRemovals(plan: SetupPlan, services: string[], keep: string[]): void {
  const { site } = plan;
  const folder = unitFolder(site);
  for (const unit of services.map((service) => unitName(site, service))) {
    const file = join(folder, unit);
    if (keep.includes(file) || !existsSync(file)) continue;
    plan.add(`Stop and remove ${file}`, () => {
      // It fails when the unit was never started.
      if (canStartServices()) succeeds(control(site, 'disable', unit));
      for (const path of [join(site.state, 'applied', unit), file]) rmSync(path, { force: true });
    });
  }
  for (const file of globSync(`*.d/${dropInName(site)}`, { cwd: folder, absolute: true })) {
    if (!keep.includes(file)) plan.file(file, undefined);
  }
}
