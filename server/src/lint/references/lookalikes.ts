import { nearest } from '../../model/nearest';
import { isSource } from '../../repo/source';
import { looksLikeSymbol } from './mentions';
import { scanCode } from './occurrences';
import { rememberByTree } from './remember';

/** The name among these that a wrong one most likely meant. */
export function nearestName(name: string, names: Iterable<string>): string | undefined {
  // `checkbox` is few letters from `checkRole`, but one word is no slip for two.
  const isAsManyWords = (other: string): boolean =>
    !looksLikeSymbol(name) || /.[A-Z_-]/.test(other) || other.toLowerCase() === name.toLowerCase();
  const alike = [...new Set(names)].filter(
    (other) => other !== name && Math.abs(other.length - name.length) <= 5 && isAsManyWords(other),
  );
  const near = nearest(
    name,
    alike.map((other) => other.toLowerCase()),
  );
  return alike.find((other) => other.toLowerCase() === near);
}

function wordAt(bytes: Buffer, at: number): string {
  const before = bytes
    .toString('latin1', Math.max(0, at - 40), at)
    .split(/\W/)
    .at(-1);
  return `${before}${bytes.toString('latin1', at, at + 60).split(/\W/, 1)[0]}`;
}

/** A slip leaves one half of a name whole, so only words with either half are compared. */
export const nearestInTree = rememberByTree(500, async (tree, name: string): Promise<string | undefined> => {
  const length = Math.max(4, Math.floor(name.length / 2));
  const halves = [name.slice(0, length), name.slice(-length)].filter((half) => /^\w+$/.test(half));
  const words = new Set<string>();
  await scanCode(tree, {
    paths: { has: isSource },
    words: halves.map((half) => [half]),
    visit(_, file) {
      const bytes = file?.bytes ?? Buffer.alloc(0);
      for (const half of halves)
        for (let at = bytes.indexOf(half); at >= 0 && words.size < 2000; at = bytes.indexOf(half, at + 1))
          words.add(wordAt(bytes, at));
    },
  });
  return nearestName(name, words);
});

/** First words that say nothing of whose name it is. */
const COMMON_PREFIX =
  /^(?:wp|wc|woocommerce|edd|the|get|set|is|has|add|remove|update|delete|create|register|render|handle|process|save|load|check|do|admin|user|post|pre|rest|plugin|test|init|validate|sanitize|esc|build|format|parse|send|on|to|array|str|maybe|widget|comment|login|template|manage)$/;

/** Whether the project puts this prefix, such as `docs`, before its own hooks and functions. */
export const isOwnPrefix = rememberByTree(100, async (tree, prefix: string): Promise<boolean> => {
  if (COMMON_PREFIX.test(prefix)) return false;
  const own = new RegExp(String.raw`(?:^function\s+|(?:do_action|apply_filters)\(\s*['"])${prefix}[_/]\w+`, 'gm');
  const names = new Set<string>();
  await scanCode(tree, {
    paths: { has: (path) => path.endsWith('.php') && isSource(path) },
    words: [[prefix]],
    visit: (_, file) =>
      file?.bytes
        .toString('latin1')
        .match(own)
        ?.forEach((name) => names.add(name)),
  });
  return names.size > 0;
});

/** Whether the project plugs into a host, whose functions and hooks a page may name though the code does not. */
export const isPlugin = rememberByTree(1, async (tree): Promise<boolean> => {
  let found = false;
  await scanCode(tree, {
    paths: { has: (path) => !found && path.endsWith('.php') },
    words: [['add_action'], ['add_filter'], ['apply_filters'], ['do_action']],
    visit: (_, file) =>
      (found ||= /\b(?:add_action|add_filter|apply_filters|do_action)\s?\(/.test(String(file?.bytes))),
  });
  return found;
});
