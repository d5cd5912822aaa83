import { basename, join } from 'node:path';
import { UserError } from '../../system/errors';
import { runsFolder, stateFolder } from '../../record/home';
import { assetPath } from '../../adapters/assets';
import { inConfigHome, inHome } from '../../adapters/exec/home';
import { clockOf, type SchedulePlan, type ScheduleTimes } from './plan';

interface Task {
  name: string;
  command: string[];
  weekly: boolean;
}

const envFile = (): string => inConfigHome('lineclear/env');
const keysAdvice = (): string =>
  `Put the tokens and keys that it needs in ${envFile()}, as NAME=value lines, readable by you alone.`;

/**
 * launchd reads no file of variables, so this script does, and then starts its arguments. As under systemd, a value may
 * hold spaces without quotes, as an application password does, and a line may end in CRLF.
 */
const WITH_ENV_FILE = String.raw`cr=$(printf '\r')
[ ! -f "$0" ] || while read -r line || [ -n "$line" ]; do
  line=${'$'}{line%"$cr"}; line=${'$'}{line#export }
  case ${'$'}{line%%=*} in ''|[0-9]*|*[!A-Za-z0-9_]*) continue;; esac
  case ${'$'}{line#*=} in \"*|\'*) eval "export $line";; *) export "$line";; esac
done < "$0"
exec "$@"`;

function tasksOf(project: string, { jobs }: ScheduleTimes): Task[] {
  // A timer has next to no environment, and the editor's own runtime is Node only when it is told so.
  const settings = [
    `PATH=${process.env.PATH}`,
    `LINECLEAR_HOME=${stateFolder()}`,
    ...(process.versions.electron ? ['ELECTRON_RUN_AS_NODE=1'] : []),
  ];
  const program = ['/usr/bin/env', ...settings, process.execPath, assetPath('dist/lineclear.js')];
  if ([project, ...program].some((text) => /\p{Cc}|[\s\\]$/u.test(text)))
    throw new UserError(
      "A timer cannot hold this project's path, or PATH: it has a control character, or ends with a space.",
    );
  const name = `lineclear-${basename(runsFolder(project))}`;
  return [
    { name: `${name}-triage`, command: [...program, 'triage'], weekly: true },
    { name: `${name}-work`, command: [...program, 'work', '--jobs', String(jobs)], weekly: false },
  ];
}

export function systemdPlan(project: string, when: ScheduleTimes): SchedulePlan {
  const literal = (text: string): string => text.replaceAll('%', '%%');
  const argument = (text: string): string => `"${literal(text).replace(/["\\]/g, '\\$&').replaceAll('$', '$$$$')}"`;
  const tasks = tasksOf(project, when);
  const files = new Map<string, string>();
  for (const { name, command, weekly } of tasks) {
    const head = `[Unit]\nDescription=Lineclear ${weekly ? 'triage' : 'work'} in ${literal(project)}\n`;
    files.set(
      inConfigHome(`systemd/user/${name}.service`),
      `${head}
[Service]
Type=oneshot
WorkingDirectory=${literal(project)}
EnvironmentFile=-${literal(envFile())}
ExecStart=${command.map(argument).join(' ')}
# 3 says that a person must act.
SuccessExitStatus=3
`,
    );
    files.set(
      inConfigHome(`systemd/user/${name}.timer`),
      `${head}
[Timer]
OnCalendar=${weekly ? `${when.day} ` : ''}*-*-* ${when.at}:00
Persistent=true

[Install]
WantedBy=timers.target
`,
    );
  }
  const timers = tasks.map(({ name }) => `${name}.timer`).join(' ');
  const next = [
    keysAdvice(),
    `Switch it on: systemctl --user daemon-reload && systemctl --user enable --now ${timers}`,
    'To have it run while you are logged out: loginctl enable-linger',
  ];
  return { files, next };
}

export function launchdPlan(project: string, when: ScheduleTimes): SchedulePlan {
  const string = (text: string): string =>
    `<string>${text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</string>`;
  const { hour, minute, weekday } = clockOf(when);
  const withKeys = ['/bin/sh', '-c', WITH_ENV_FILE, envFile()];
  const files = new Map<string, string>();
  for (const { name, command, weekly } of tasksOf(project, when)) {
    const log = string(inHome('Library/Logs', `${name}.log`));
    files.set(
      join(inHome('Library/LaunchAgents'), `${name}.plist`),
      `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${string(name)}
  <key>WorkingDirectory</key>${string(project)}
  <key>ProgramArguments</key>
  <array>
${[...withKeys, ...command].map((text) => `    ${string(text)}`).join('\n')}
  </array>
  <key>StartCalendarInterval</key>
  <dict>${weekly ? `\n    <key>Weekday</key><integer>${weekday}</integer>` : ''}
    <key>Hour</key><integer>${hour}</integer>
    <key>Minute</key><integer>${minute}</integer>
  </dict>
  <key>StandardOutPath</key>${log}
  <key>StandardErrorPath</key>${log}
</dict>
</plist>
`,
    );
  }
  const plists = [...files.keys()].map((path) => `~/Library/LaunchAgents/${basename(path)}`).join(' ');
  return { files, next: [keysAdvice(), `Switch it on: launchctl bootstrap gui/$(id -u) ${plists}`] };
}
