import { existsSync, statSync } from 'node:fs';
import { realPaths } from '../../system/paths';
import { LOOPBACK, type Boundary } from './boundary';
import { accessTo, foldersAbove, pathRules } from './path-rules';

const FAILED_TO_CONNECT = /refused|unreachable|(n't|not|failed to|unable to) connect|connect E[A-Z]+/i;
const ADDRESS = /(localhost|(?:\d{1,3}\.){3}\d{1,3})'?(?::| port |, port[ =]|', )(\d{2,5})\b/g;
const UNRESOLVED = /(?:EAI_AGAIN|ENOTFOUND|getaddrinfo for|resolve host:?) '?([\w.-]{1,253})/g;
const SOCKET = /(?<![\w/.-])\/[\w./-]{1,200}/g;
const NOT_FOUND =
  /ENOENT|no such file|not found|(?:n't|not|failed to|unable to) (?:find|open|read|load|exist)|not permitted/i;
/** From where a path starts to the next quote or colon: `/a b/c` in `cat: /a b/c: No such file`. */
const PATH_START = /(?<![\w/.~-])(?:file:\/\/)?(?=(\/[^/:'"`()‘’][^:'"`()‘’]{0,300}))/g;
/** Linux's words, and macOS's. */
const REFUSED_WRITE = /read-only file system|\/.*operation not permitted|operation not permitted.*\//i;
/** `npm error code E401`, `401 Unauthorized`, `ERR_PNPM_FETCH_403` */
const UNAUTHORIZED =
  /\bE40[13]\b|FETCH_40[13]|\b401 (?:Unauthorized|Client Error|Error)|HTTP\S* 401|Invalid (?:credentials|authentication)/i;

const allowHost = (address: string): string => `To allow it, add \`${address}\` to \`allow.hosts\` in the config.`;

/** A line for each address that the proxy refused. */
export function proxyRefusals(refused: Iterable<string>): string[] {
  return [...refused].map(
    (address) => `The sandbox refused ${address}. ${allowHost(address.replace(/:(80|443)$/, ''))}`,
  );
}

/** A connection that goes round the proxy just fails, so its address is read from what the failed command printed. */
export function likelyRefusals(tail: string, { hosts, sockets }: Boundary, isAgent: boolean): string[] {
  const lines = new Set<string>();
  for (const line of tail.split('\n').filter((text) => FAILED_TO_CONNECT.test(text))) {
    for (const [, host = '', port] of line.matchAll(ADDRESS)) {
      const names = LOOPBACK.includes(host) ? LOOPBACK : [host];
      if (names.some((name) => hosts.includes(`${name}:${port}`))) continue;
      lines.add(`If ${host}:${port} is a server outside the sandbox, it was refused. ${allowHost(`${host}:${port}`)}`);
    }
    for (const [path] of line.matchAll(SOCKET)) {
      if (sockets.includes(path) || !existsSync(path) || !statSync(path, { throwIfNoEntry: false })?.isSocket())
        continue;
      lines.add(`The sandbox refused the socket ${path}. To allow it, add it to \`allow.sockets\` in the config.`);
    }
  }
  for (const [, host = ''] of tail.matchAll(UNRESOLVED)) {
    lines.add(`The sandbox refused ${host}. ${allowHost(host)} The program must use the proxy in HTTPS_PROXY.`);
  }
  // An agent's program warns about its read-only settings, and that is never why it failed.
  if (!isAgent && REFUSED_WRITE.test(tail)) {
    lines.add('In the sandbox a command writes only to its checkout, to $TMPDIR and to a $HOME of its own.');
  }
  return [...lines].slice(0, 10);
}

/** A path may hold spaces, so each word's end is tried as its end, the longest first. */
function possiblePaths(text: string): string[] {
  const ends = [...text.matchAll(/[.,]?(?:\s|$)/g)].map(({ index }) => index);
  return ends.reverse().map((end) => text.slice(0, end));
}

/** A hidden file looks missing. These are the paths that a failed command missed, and that the user has. */
export function refusedReads(tail: string, boundary: Boundary, meantBy: (path: string) => string): string[] {
  const rules = pathRules(boundary);
  const missed = tail
    .split('\n')
    .filter((line) => NOT_FOUND.test(line))
    .flatMap((line) => [...line.matchAll(PATH_START)])
    .flatMap(([, text = '']) => possiblePaths(text).find((path) => existsSync(meantBy(path))) ?? []);
  // The folders above one that is open can be entered.
  const entered = new Set([...rules.keys()].flatMap(foldersAbove));
  const isHidden = (real: string): boolean => accessTo(real, rules) === 'hidden' && !entered.has(real);
  const refused = missed.map(meantBy).filter((path) => realPaths([path]).some(isHidden));
  return [...new Set(refused)]
    .slice(0, 10)
    .map((path) => `The sandbox refused to read ${path}. To allow it, add it to \`allow.read\` in the config.`);
}

/** What to do when a registry turned an install away. */
export function refusedSignIn(tail: string, hadTokens: boolean): string[] {
  if (!UNAUTHORIZED.test(tail)) return [];
  return [
    hadTokens
      ? "A registry did not accept your token. Check your package manager's settings, and the variables that they name."
      : "A registry wants a token. Tokens reach one install of the base alone, from your package manager's settings and the variables that they name, a forge's token excepted. Check that yours is set. A private package that the base lacks must be added to the base first.",
  ];
}
