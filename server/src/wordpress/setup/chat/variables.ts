import { UserError } from '../../../system/errors';
import type { FileEdit } from '../plan';

export type Tokens = Record<string, string | undefined>;

/** `NAME=value`, or `export NAME="value"` */
const LINE = /^(?:export )?(\w+)=(["']?)(.*?)\2\s*$/gm;

export function storedTokens(text = ''): Tokens {
  return Object.fromEntries([...text.matchAll(LINE)].map(([, name = '', , value]) => [name, value || undefined]));
}

/** From this run's environment, else as stored. They are never flags, which other users could read in the process table. */
export function gatherTokens(text: string | undefined, names: string[]): Tokens {
  const stored = storedTokens(text);
  return Object.fromEntries(names.map((name) => [name, process.env[name]?.trim() || stored[name]]));
}

/** Sets these lines, and keeps any others, such as a model's key that the user added. */
export function withTokens(tokens: Tokens): FileEdit {
  // A shell reads the file.
  const [odd] = Object.entries(tokens).find(([, value = '']) => /[^\w:.,@/+=-]/.test(value)) ?? [];
  if (odd) throw new UserError(`${odd} holds a space or an odd sign. Set it afresh in the environment.`);
  return (old = '') =>
    Object.entries(tokens).reduce((text, [name, value = '']) => {
      const line = new RegExp(`^(export )?${name}=.*$`, 'm');
      return line.test(text)
        ? text.replace(line, `${name}=${value}`)
        : `${text.replace(/[^\n]$/, '$&\n')}${name}=${value}\n`;
    }, old);
}
