/** What one command may touch. Paths are absolute. The deepest that matches decides, and all else is hidden. */
export interface Boundary {
  writable: string[];
  /** Stay readable inside a folder that is hidden, and read-only inside one that is writable. */
  readable: string[];
  hidden: string[];
  /** `host`, `*.host` or `host:port`. */
  hosts: string[];
  sockets: string[];
  /** What a program must be able to make for itself, such as a lock, in a folder that is otherwise read-only. */
  locks: string[];
  /** Command lines and paths in an agent's own settings. It may read what they name. */
  named?: string[];
  /** A proxy that is set in an agent's own settings. */
  proxy?: string;
  /** On Linux: folders that the command finds in place of writable ones. */
  standIns?: { path: string; folder: string }[];
}

export type Environment = Record<string, string>;

export const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

/** The `host:port` of every URL in a text. */
export function hostsAndPortsIn(text: string): string[] {
  return [...text.matchAll(/\bhttps?:\/\/[^\s"',|;]+/g)].flatMap(([match]) => {
    const url = URL.parse(match);
    return url ? [`${url.hostname}:${url.port || (url.protocol === 'https:' ? 443 : 80)}`] : [];
  });
}
