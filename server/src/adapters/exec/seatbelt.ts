import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from './boundary';
import type { Confinement } from './confinement';
import { seatbeltProfile } from './seatbelt-profile';

/** macOS's `mktemp` ignores TMPDIR unless a template names it. This one gives it such a template. */
const MKTEMP = `#!/bin/sh
flags= last= prefix=tmp
for word; do
  case $last,$word in
    -t,* | -[dqu]*t,*) prefix=$word ;;
    *,--directory) flags=d$flags ;;
    *,-*[!dqut]* | *,[!-]*) exec /usr/bin/mktemp "$@" ;;
    *) letters=\${word#-}; flags=$flags\${letters%t} ;;
  esac
  last=$word
done
exec /usr/bin/mktemp \${flags:+-$flags} "\${TMPDIR%/}/$prefix.XXXXXXXXXX"
`;

/** Writes helpers into `box`, and gives the variables that send to `temp` what would go to the machine's own /tmp. */
export function tempVariables(box: string, temp: string, env: Environment): Environment {
  const bin = join(box, 'bin');
  mkdirSync(bin);
  writeFileSync(join(bin, 'mktemp'), MKTEMP, { mode: 0o755 });
  return {
    TMPDIR: temp,
    CLAUDE_CODE_TMPDIR: temp,
    MAC_CHROMIUM_TMPDIR: temp,
    // The cache of /usr/bin/git, cc and python3. The user's own says which programs they start, so it stays closed.
    xcrun_db: join(temp, 'xcrun_db'),
    // Chromium and Apple's libraries do not ask HOME.
    ...(env.HOME && { CFFIXED_USER_HOME: env.HOME }),
    // zsh's here-documents.
    TMPPREFIX: join(temp, 'zsh'),
    PATH: `${bin}:${env.PATH ?? '/usr/bin:/bin'}`,
    // Java does not ask TMPDIR. Its IPv6 sockets reach 127.0.0.1 by an address that the profile cannot name.
    JAVA_TOOL_OPTIONS: `${env.JAVA_TOOL_OPTIONS ?? ''} -Djava.net.preferIPv4Stack=true -Djava.io.tmpdir=${temp}`.trim(),
  };
}

const getconf = (name: string): string => execFileSync('/usr/bin/getconf', [name], { encoding: 'utf8' }).trim();
let userCache: string | undefined;

/** The command as macOS's sandbox-exec runs it. */
export function inSeatbelt({ command, cwd, env, boundary, box, temp }: Confinement): string[] {
  userCache ??= getconf('DARWIN_USER_CACHE_DIR');
  const whole = { ...boundary, readable: [...boundary.readable, box], writable: [...boundary.writable, temp] };
  const profile = join(box, 'profile.sb');
  writeFileSync(profile, seatbeltProfile(whole, cwd, userCache));
  // The proxy wants its password, which git otherwise sends only when asked a second time.
  const settings = Object.entries({ ...tempVariables(box, temp, env), GIT_HTTP_PROXY_AUTHMETHOD: 'basic' });
  return [
    '/usr/bin/sandbox-exec',
    '-f',
    profile,
    '/usr/bin/env',
    ...settings.map((pair) => pair.join('=')),
    ...command,
  ];
}
