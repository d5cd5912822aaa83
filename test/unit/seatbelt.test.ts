// No Mac runs here. The profile is read as Seatbelt reads it: of the rules that match, the last one decides, and one
// that names the operation beats one that covers it with `*`.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { accessTo } from '../../server/src/adapters/exec/path-rules';
import { loadPolicy } from '../../server/src/adapters/exec/policy';
import { programFiles } from '../../server/src/adapters/exec/program-files';
import { tempVariables } from '../../server/src/adapters/exec/seatbelt';
import { seatbeltProfile } from '../../server/src/adapters/exec/seatbelt-profile';
import { privateSystemPaths, systemPaths } from '../../server/src/adapters/exec/system-paths';
import { RUNTIMES } from '../../server/src/adapters/runtimes/registry';
import { configSchema } from '../../server/src/model/config';
import { tempFolder, writeFiles } from '../support/repo';
import { useEnvironment } from '../support/shell';

function parse(profile) {
  const stack = [[]];
  for (const [token] of profile.matchAll(/#"[^"]*"|"(?:[^"\\]|\\.)*"|[()]|[^\s()]+/g)) {
    if (token === '(') stack.push([]);
    else if (token === ')') stack.at(-2).push(stack.pop());
    else
      stack
        .at(-1)
        .push(token[0] === '#' ? new RegExp(token.slice(2, -1)) : token[0] === '"' ? JSON.parse(token) : token);
  }
  assert.equal(stack.length, 1);
  return stack[0];
}

function matches([kind, ...values], name, facts) {
  const [value] = values;
  if (kind === 'require-all') return values.every((filter) => matches(filter, name, facts));
  if (kind === 'subpath') return `${name}/`.startsWith(`${value}/`);
  if (kind.endsWith('regex')) return value.test(name);
  if (kind.endsWith('-prefix')) return name.startsWith(value);
  if (value === 'unix-socket') return matches(values[1], name, facts);
  if (value === 'ip') return !name.startsWith('/') && (values[1] === '*:*' || name.startsWith('localhost:'));
  return value === name || facts.includes(value);
}

/** `allow`, or the error that the operation gets. */
function verdict(rules, operation, name, facts = []) {
  const covers = (word) =>
    word === 'default' || word === operation || (word.endsWith('*') && operation.startsWith(word.slice(0, -1)));
  const matching = rules.filter(([, ...parts]) => {
    const filters = parts.filter((part) => Array.isArray(part) && part[0] !== 'with');
    const applies = filters.length === 0 || filters.some((filter) => matches(filter, name, facts));
    return applies && parts.some((part) => typeof part === 'string' && covers(part));
  });
  const [action, ...parts] = matching.findLast((rule) => rule.includes(operation)) ?? matching.at(-1);
  return action === 'allow' ? 'allow' : (parts.find((part) => part[0] === 'with')?.[2] ?? 'EPERM');
}

function onMacos(read) {
  const platform = Object.getOwnPropertyDescriptor(process, 'platform');
  Object.defineProperty(process, 'platform', { value: 'darwin' });
  try {
    return read();
  } finally {
    Object.defineProperty(process, 'platform', platform);
  }
}

/** Each word is in a published profile that runs on Macs, most in Codex's, sandbox-runtime's or Agent Safehouse's. */
const KNOWN_WORDS = `
  version 1 allow deny default with errno ENOENT require-all literal subpath regex extension vnode-type DIRECTORY SYMLINK
  process-exec process-fork process-info* signal mach-priv-task-port target same-sandbox pseudo-tty
  ipc-posix-shm ipc-posix-sem ipc-sysv-sem user-preference-read distributed-notification-post
  iokit-get-properties iokit-open iokit-registry-entry-class sysctl-read sysctl-write sysctl-name sysctl-name-prefix
  mach-lookup mach-register global-name global-name-regex system-socket socket-domain socket-protocol AF_SYSTEM AF_UNIX 2
  network-bind network-inbound network-outbound local remote ip unix-socket file-map-executable file-ioctl
  file-read* file-read-data file-read-metadata file-test-existence file-write* file-write-data file-write-unlink`;

describe('the macOS profile', () => {
  const setEnvironment = useEnvironment();

  /** The profiles that the real policy gives a test, `setup` and Claude Code. */
  async function profiles() {
    const [home, darwin] = [process.env.HOME, { cache: tempFolder('C'), temp: tempFolder('T') }];
    const root = join(home, 'Library/Application Support/lineclear/checkouts/a "b" [c]/head');
    const files = ['.yarnrc', '.nvm/nvm.sh', 'shop/.env', '.claude/settings.json', '.claude/projects/shop/log'];
    files.push('Library/Keychains/login.keychain-db', 'Library/Preferences/com.apple.security.plist');
    files.push('.claude/history.jsonl', ...Array.from({ length: 101 }, (_, index) => `.claude/todos/${index}`));
    writeFiles(home, Object.fromEntries(files.map((path) => [path, '{}\n'])));
    writeFiles(darwin.cache, { 'mds/mds.lock': '', 'other/file': '' });
    mkdirSync(root, { recursive: true });
    const config = configSchema.parse({ version: 1, tests: 'none' });
    const policy = await loadPolicy({ config, scratch: tempFolder('scratch'), readable: [], hidden: [] });
    const profileOf = (need) => {
      const grant = policy.grant(need, { root, folder: root });
      const text = seatbeltProfile(grant.admit(['true'], grant.env), root, darwin.cache);
      const rules = parse(text);
      return Object.assign((...question) => verdict(rules, ...question), { home: grant.env.HOME, text });
    };
    const agentOf = (kind) => profileOf({ purpose: 'agent', readOnly: true, access: RUNTIMES[kind].signIn().access });
    const agent = agentOf('claude-code');
    return {
      home,
      root,
      darwin,
      agent,
      agentOf,
      test: profileOf({ purpose: 'test' }),
      setup: profileOf({ purpose: 'setup' }),
    };
  }

  const expect = (cases) =>
    assert.deepEqual(
      cases.map(([, profile, ...question]) => [profile(...question), ...question]),
      cases.map(([wanted, , ...question]) => [wanted, ...question]),
    );

  it('uses no word that has not been seen to compile', async () => {
    const { agent, test } = await profiles();
    const words = (agent.text + test.text).replace(/#?"(?:[^"\\]|\\.)*"/g, '').match(/[^\s()]+/g);
    assert.deepEqual(
      words.filter((word) => !KNOWN_WORDS.split(/\s+/).includes(word)),
      [],
    );
  });

  it('keeps the Keychain from an agent that signs in another way', async () => {
    const { home, agentOf } = await profiles();
    const reads = (kind) => agentOf(kind)('file-read-data', `${home}/Library/Keychains/login.keychain-db`);
    assert.deepEqual(['claude-code', 'codex', 'opencode'].map(reads), ['allow', 'ENOENT', 'ENOENT']);
    process.env.CLAUDE_CODE_OAUTH_TOKEN = 'dummy';
    writeFiles(home, { '.codex/config.toml': 'cli_auth_credentials_store = "keyring"' });
    assert.deepEqual(['claude-code', 'codex'].map(reads), ['ENOENT', 'allow']);
  });

  it("lets an agent neither change the user's sessions, nor rename them or its settings out of a rule", async () => {
    const { home, agent, test, root } = await profiles();
    const kept = ['', '/projects', '/projects/shop', '/settings.json', '/history.jsonl', '/todos/7'];
    expect([
      ...kept.map((path) => ['EPERM', agent, 'file-write-unlink', `${home}/.claude${path}`]),
      ['EPERM', agent, 'file-write-create', `${home}/.claude/projects/shop/memory`],
      ['EPERM', agent, 'file-write-data', `${home}/.claude/history.jsonl`],
      ['ENOENT', agent, 'file-read-data', `${home}/.claude/todos/7`],
      ['allow', agent, 'file-write-create', `${home}/.claude/todos/new`],
      ['allow', agent, 'file-write-unlink', `${home}/.claude/projects/new`],
      ['allow', agent, 'file-write-unlink', `${home}/.claude.lock`],
      ['allow', test, 'file-write-unlink', `${root}/src`],
    ]);
  });

  it("gives Codex the system's file of authorities, unless the user names one", () => {
    setEnvironment({ SSL_CERT_FILE: '' });
    const given = (sandboxed) => onMacos(() => RUNTIMES.codex.environment(sandboxed));
    assert.deepEqual([given(true), given(false)], [{ CODEX_CA_CERTIFICATE: '/etc/ssl/cert.pem' }, {}]);
    process.env.SSL_CERT_FILE = '/own.pem';
    assert.deepEqual(given(true), {});
  });

  it("opens the loader's cache, Rosetta, Apple's tools, Homebrew and Local, but no database and no second way to a home", () => {
    const rules = new Map([
      ...onMacos(systemPaths).map((path) => [path, 'readable']),
      ...privateSystemPaths().map((path) => [path, 'hidden']),
    ]);
    const needed = [
      '/System/Volumes/Preboot/Cryptexes/OS/System/Library/dyld/dyld_shared_cache_arm64e',
      '/Library/Apple/usr/libexec/oah/libRosettaRuntime',
      '/Library/Developer/CommandLineTools/usr/lib/libxcrun.dylib',
      ...['select/sh', 'db/xcode_select_link', 'db/timezone/zoneinfo', 'db/mds'].map((name) => `/private/var/${name}`),
      ...['/private/etc/ssl/cert.pem', '/private/etc/hosts', '/Library/Keychains/System.keychain'],
      ...['/opt/homebrew/etc/openssl@3/cert.pem', '/usr/local/Cellar/php', '/Applications/Local.app/Contents'],
    ];
    for (const path of needed) assert.equal(accessTo(path, rules), 'readable', path);
    for (const path of ['/System/Volumes/Data/Users/ann', '/opt/homebrew/var/mysql', '/private/var/folders/ab'])
      assert.equal(accessTo(path, rules), 'hidden', path);
  });

  it("sends the files of Chromium and of Apple's git and cc to the command's own folders", () => {
    const { MAC_CHROMIUM_TMPDIR, xcrun_db, CFFIXED_USER_HOME } = tempVariables(tempFolder('box'), '/t', { HOME: '/h' });
    assert.deepEqual([MAC_CHROMIUM_TMPDIR, xcrun_db, CFFIXED_USER_HOME], ['/t', '/t/xcrun_db', '/h']);
  });

  it('gives the Keychain, and its lock in mds, to the agent alone', async () => {
    const { home, darwin, agent, test } = await profiles();
    const [keychain, lock] = [`${home}/Library/Keychains/login.keychain-db`, `${darwin.cache}/mds/mds.lock`];
    expect([
      ['allow', agent, 'mach-lookup', 'com.apple.SecurityServer'],
      ['allow', agent, 'mach-lookup', 'com.apple.bsd.dirhelper'],
      ['allow', agent, 'file-write-data', lock],
      ['allow', agent, 'file-write-data', keychain],
      ['allow', agent, 'file-write-create', `${home}/.claude.lock`],
      ['EPERM', agent, 'file-write-data', `${darwin.cache}/other/file`],
      ['ENOENT', test, 'file-read-data', keychain],
      ['EPERM', test, 'file-write-data', lock],
    ]);
    // `security` finds both by HOME.
    for (const path of ['Keychains/login.keychain-db', 'Preferences/com.apple.security.plist'])
      assert.ok(existsSync(join(agent.home, 'Library', path)), path);
  });

  it('lets a command that may reach a host verify its certificate, and connect only through the loopback', async () => {
    const { agent, setup, test, root } = await profiles();
    expect([
      ...[agent, setup].flatMap((profile) => [
        ...['trustd.agent', 'trustd', 'ocspd', 'networkd', 'TrustEvaluationAgent', 'SystemConfiguration.configd'].map(
          (name) => ['allow', profile, 'mach-lookup', `com.apple.${name}`],
        ),
        ['allow', profile, 'network-outbound', 'localhost:50000'],
        ['EPERM', profile, 'network-outbound', 'example.invalid:443'],
      ]),
      ['EPERM', test, 'mach-lookup', 'com.apple.trustd.agent'],
      ['allow', test, 'network-bind', `${root}/own.sock`],
      ['EPERM', test, 'network-outbound', '/private/var/run/other.sock'],
    ]);
  });

  it('makes a hidden file look missing, even in a folder above the checkout, where Yarn looks', async () => {
    const { home, root, test, agent } = await profiles();
    expect([
      ...['file-read-data', 'file-read-metadata', 'file-test-existence'].flatMap((operation) => [
        ['ENOENT', test, operation, `${home}/.yarnrc`],
        ['ENOENT', test, operation, `${home}/shop/.env`],
        ['allow', test, operation, `${home}/.nvm/nvm.sh`],
        ['allow', test, operation, `${test.home}/.yarnrc`],
      ]),
      ['allow', test, 'file-read-data', '/'],
      ['allow', test, 'file-read-data', home],
      ['allow', test, 'file-read-metadata', '/tmp', ['SYMLINK']],
      ['ENOENT', test, 'file-read-data', `${home}/shop`, ['DIRECTORY']],
      ['ENOENT', agent, 'file-read-data', `${home}/.claude/projects/shop/log`],
      ['allow', agent, 'file-read-data', `${home}/.claude/projects/new/log`],
      ['allow', agent, 'file-read-data', `${root}/a.txt`],
    ]);
  });

  it('lets a command write its checkout and its own home, and an agent none of its settings', async () => {
    const { home, root, test, agent } = await profiles();
    expect([
      ['allow', test, 'file-write-create', `${root}/.git/hooks/pre-commit`],
      ['allow', test, 'file-write-create', `${test.home}/.nyc`],
      ['EPERM', test, 'file-write-data', `${home}/.nvm/nvm.sh`],
      ['EPERM', agent, 'file-write-create', `${root}/a.txt`],
      ['EPERM', agent, 'file-write-data', `${home}/.claude/settings.json`],
      ['allow', agent, 'file-write-create', `${home}/.claude/.credentials.json`],
    ]);
  });

  it("opens here-documents, OPcache's lock and a new terminal, and no other temporary file or terminal", async () => {
    const { test, darwin } = await profiles();
    expect([
      ['allow', test, 'file-write-data', '/private/var/tmp'],
      ['allow', test, 'file-write-create', '/private/var/tmp/sh-thd-1798840000'],
      ['allow', test, 'file-write-unlink', '/private/tmp/.ZendSem.a1B2c3'],
      ['EPERM', test, 'file-write-create', '/private/tmp/other'],
      ['ENOENT', test, 'file-read-data', `${darwin.temp}/tmp.a1B2c3`],
      ['allow', test, 'pseudo-tty', ''],
      ...['file-read-data', 'file-write-data', 'file-ioctl'].flatMap((operation) => [
        ['allow', test, operation, '/dev/ptmx'],
        ['allow', test, operation, '/dev/ttys004', ['com.apple.sandbox.pty']],
      ]),
      ['EPERM', test, 'file-write-data', '/dev/ttys000'],
    ]);
  });

  it("gives Node, Electron and Python what they start with, and no way to other processes' variables", async () => {
    const { test } = await profiles();
    const values = [
      'hw.ncpu',
      'hw.optional.arm.FEAT_LSE',
      'kern.osproductversion',
      'kern.argmax',
      'kern.sysv.semmns',
      'kern.proc.all',
      'sysctl.proc_translated',
      'machdep.cpu.brand_string',
    ];
    expect([
      ...values.map((name) => ['allow', test, 'sysctl-read', name]),
      ['allow', test, 'file-read-data', process.execPath],
      ['allow', test, 'iokit-open', 'RootDomainUserClient'],
      ['allow', test, 'mach-lookup', 'com.apple.system.opendirectoryd.libinfo'],
      ['allow', test, 'mach-register', 'org.chromium.Chromium.MachPortRendezvousServer.15175'],
      ['allow', test, 'mach-register', 'org.chromium.crashpad.child_port_handshake.15175.8.ABCD'],
      ['allow', test, 'ipc-posix-sem', ''],
      ['allow', test, 'ipc-sysv-sem', ''],
      ['EPERM', test, 'sysctl-read', 'kern.procargs2'],
      ['EPERM', test, 'lsopen', ''],
      ['EPERM', test, 'appleevent-send', ''],
    ]);
  });
});

describe('macOS, imitated by a read-only /tmp', () => {
  /** Runs a line with the variables that a command gets there. */
  async function withReadOnlyTmp(line) {
    const [box, temp] = [tempFolder('box'), tempFolder('temp')];
    const env = tempVariables(box, temp, { PATH: process.env.PATH });
    const sandbox = ['--ro-bind', '/', '/', '--dev', '/dev', '--bind', temp, temp];
    const { all, exitCode } = await execa('bwrap', [...sandbox, 'bash', '-ec', line], {
      env,
      all: true,
      reject: false,
    });
    return { exitCode, all: all.replaceAll(temp, 'TEMP') };
  }

  it('gives mktemp a template in TMPDIR, unless it has one', async () => {
    const line = `test -f "$(mktemp)"; test -d "$(mktemp -d)"; test -d "$(mktemp -dt a)"
      mktemp -d -t build; mktemp -qt log; mktemp --directory; mktemp "$TMPDIR/own.XXX"`;
    const { all } = await withReadOnlyTmp(line);
    assert.match(all, /^TEMP\/build\.\w{10}\nTEMP\/log\.\w{10}\nTEMP\/tmp\.\w{10}\nTEMP\/own\.\w{3}$/);
  });
});

describe('Electron as Node', () => {
  it('may read its whole application, wherever that is', () => {
    const folder = tempFolder('apps');
    const helper = 'Code.app/Contents/Frameworks/Code Helper (Plugin).app/Contents/MacOS/Code Helper (Plugin)';
    writeFiles(folder, { [helper]: '', 'code/code': '', 'code/icudtl.dat': '' });
    symlinkSync(join(folder, 'code/code'), join(folder, 'link'));
    const opened = [helper, 'link'].map((path) => programFiles(join(folder, path), () => false).at(-1));
    assert.deepEqual(opened, [join(folder, 'Code.app'), join(folder, 'code')]);
  });
});
