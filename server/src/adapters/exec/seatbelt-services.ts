/**
 * The rules of the macOS profile that name no file of the user's. No Mac has run it. The needs are known from:
 * - the Keychain: anthropics/claude-code#44195, SeemSeam/claude_codex_bridge#204
 * - TLS: anthropics/claude-code#85857, openai/codex#5980, Human-Agent-Society/CORAL#167
 * - OPcache's lock: PHP's zend_shared_alloc.c
 * - mktemp, which ignores TMPDIR: anthropics/claude-code#91676
 * - here-documents: ocaml/opam-repository#29496, anthropics/claude-code#17989
 * - pseudo-terminals and semaphores: Codex's seatbelt_base_policy.sbpl, Agent Safehouse's ipc-sysv-sem.sb
 * - the cache of Apple's git, cc and python3: Homebrew/brew#23748
 * - Rosetta: itchio/smaug#3
 * - a headless Chromium: eugene1g/agent-safehouse#70 and #120
 * - Electron as Node: nolabs-ai/nono#1442
 */

const filters = (kind: string, names: string): string =>
  (names.match(/\S+/g) ?? []).map((name) => `(${kind} "${name}")`).join(' ');
const services = (names: string): string => `(allow mach-lookup ${filters('global-name', names)})`;

/** Not all of `kern.`: `kern.procargs2` gives any process's variables. */
const KERNEL_VALUES = `
  kern.argmax kern.bootargs kern.boottime kern.clockrate kern.hostname kern.hv_vmm_present kern.iossupportversion
  kern.ipc.somaxconn kern.ngroups kern.secure_kernel kern.sysv.semmns kern.usrstack64 kern.version kern.willshutdown
  security.mac.lockdown_mode_state vm.loadavg vm.pagesize`;
const KERNEL_PREFIXES =
  'hw. machdep. sysctl. kern.os kern.max kern.tcsm_ kern.proc.all kern.proc.pid. kern.proc.pgrp. net.routetable.';

export const SYSTEM_RULES = [
  '(allow process-exec process-fork)',
  ...['process-info*', 'signal', 'mach-priv-task-port'].map((action) => `(allow ${action} (target same-sandbox))`),
  '(allow ipc-posix-shm ipc-posix-sem user-preference-read iokit-get-properties distributed-notification-post)',
  // LMDB, which Parcel and Gatsby keep their caches in, locks with these.
  '(allow ipc-sysv-sem)',
  `(allow sysctl-read ${filters('sysctl-name', KERNEL_VALUES)} ${filters('sysctl-name-prefix', KERNEL_PREFIXES)})`,
  // V8 and Java ask about the processor by a write.
  `(allow sysctl-write ${filters('sysctl-name', 'kern.tcsm_enable kern.grade_cputype')})`,
  // Electron and Chromium crash without the first.
  `(allow iokit-open ${filters('iokit-registry-entry-class', 'RootDomainUserClient IOSurfaceRootUserClient')})`,
  // Users and groups, the user's temporary folders, logging, preferences and fonts.
  services(`
    com.apple.system.opendirectoryd.libinfo com.apple.system.opendirectoryd.membership com.apple.bsd.dirhelper
    com.apple.logd com.apple.system.logger com.apple.system.notification_center com.apple.distributed_notifications@Uv3
    com.apple.cfprefsd.agent com.apple.cfprefsd.daemon com.apple.PowerManagement.control
    com.apple.fonts com.apple.FontObjectsServer com.apple.lsd.mapdb com.apple.coreservices.launchservicesd`),
  // Signatures and keys. Without the Keychain's files, these give no sign-in away.
  services('com.apple.SecurityServer com.apple.securityd.xpc'),
  // Rust's HTTP clients read the system's proxy settings as they start.
  services('com.apple.SystemConfiguration.configd com.apple.SystemConfiguration.DNSConfiguration'),
  '(allow system-socket (require-all (socket-domain AF_SYSTEM) (socket-protocol 2)))',
  // Watching a folder.
  services('com.apple.FSEvents'),
  // A headless Chromium hands its children and its crash reporter their ports by these names.
  ...['MachPortRendezvousServer', 'child_port_handshake'].map(
    (name) => String.raw`(allow mach-register mach-lookup (global-name-regex #"\.${name}\.[0-9]+"))`,
  ),
];

/** Codex, Go, curl and recent Python have the system check a certificate. That may fetch, so it comes with a host. */
export const TLS_RULE = services(
  'com.apple.trustd.agent com.apple.trustd com.apple.TrustEvaluationAgent com.apple.ocspd com.apple.networkd',
);

const DEVICES = `
  /dev/null /dev/zero /dev/random /dev/urandom /dev/tty /dev/ptmx /dev/stdin /dev/stdout /dev/stderr
  /dev/dtracehelper /dev/autofs_nowait`;

export const DEVICE_RULES = [
  `(allow file-read* file-test-existence file-write* file-ioctl ${filters('literal', DEVICES)} (subpath "/dev/fd"))`,
  '(allow pseudo-tty)',
  // The extension marks the terminals that the command opened itself, so the user's own stay closed.
  '(allow file-read* file-write* file-ioctl (require-all (regex #"^/dev/ttys[0-9]+$") (extension "com.apple.sandbox.pty")))',
  '(allow file-read-metadata file-test-existence (subpath "/dev"))',
  '(allow file-read-data (literal "/dev"))',
];

/** Files that programs make and unlink at once in the machine's own temporary folders, whatever TMPDIR says. */
export const FIXED_TEMP_RULES = [
  // OPcache's lock, for a PHP that is started without our setting.
  String.raw`(allow file-read* file-test-existence file-write* (regex #"^/private/tmp/\.ZendSem\.[^/]+$"))`,
  // The here-documents of bash 3.2, which first asks whether it may write in the folder.
  '(allow file-read* file-test-existence file-write* (regex #"^/private/var/tmp/sh-thd[^/]+$"))',
  '(allow file-write-data (literal "/private/var/tmp"))',
];

/** A server may listen on `::`, which `localhost` does not match. Connections go to the loopback alone. */
export const LOOPBACK_RULES = [
  '(allow network-bind network-inbound (local ip "*:*"))',
  '(allow network-outbound (remote ip "localhost:*"))',
  '(allow system-socket (socket-domain AF_UNIX))',
];
