import { Void } from '../void';
import type { Find, FindTest } from './stage';

export function parseFind(args: readonly string[]): Find {
  const end = args.findIndex((arg) => /^[-!(]/.test(arg));
  const paths = end < 0 ? [...args] : args.slice(0, end);
  const ahead = args.slice(paths.length);
  const depths = { minDepth: 0, maxDepth: Infinity };
  let prints = false;

  const take = (...words: string[]): boolean => words.includes(ahead[0] ?? '') && ahead.shift() !== undefined;
  function value(option: string, shape = /^/): string {
    const word = ahead.shift();
    if (word === undefined || !shape.test(word)) throw new Void(`${option} lacks a value that find accepts. Add it.`);
    return word;
  }

  function single(): FindTest {
    const word = ahead.shift() ?? '';
    if (word === '!' || word === '-not') return { kind: 'not', parts: [single()] };
    if (word === '(') {
      const inner = either();
      if (!take(')')) throw new Void('Its ( is never closed. Add \\).');
      return inner;
    }
    if (/^-i?(?:name|path|wholename)$/.test(word))
      return { kind: /^-i?name/.test(word) ? 'name' : 'path', glob: value(word), anyCase: word.startsWith('-i') };
    if (word === '-type') return { kind: 'type', letters: value(word, /^[fdl](?:,[fdl])*$/).split(',') };
    if (word === '-prune') return { kind: 'prune' };
    if (word === '-print') {
      prints = true;
      return { kind: 'print' };
    }
    if (word === '-maxdepth' || word === '-mindepth') {
      depths[word === '-maxdepth' ? 'maxDepth' : 'minDepth'] = Number(value(word, /^\d+$/));
      return { kind: 'and', parts: [] };
    }
    throw new Void(
      word.startsWith('-')
        ? `The option ${word} of find is not supported. Use -name, -path and -type; to search inside files, use grep -r.`
        : `find cannot read "${word}" there. Put its folders first, and quote each pattern so that the shell leaves it alone.`,
    );
  }

  function all(): FindTest {
    const parts = [single()];
    while (ahead.length > 0 && !['-o', '-or', ')'].includes(ahead[0] ?? '')) {
      take('-a', '-and');
      parts.push(single());
    }
    return { kind: 'and', parts };
  }

  function either(): FindTest {
    const parts = [all()];
    while (take('-o', '-or')) parts.push(all());
    return { kind: 'or', parts };
  }

  const parts = ahead.length > 0 ? [either()] : [];
  if (ahead.length > 0) throw new Void('Its ) was never opened. Take it out.');
  if (!prints) parts.push({ kind: 'print' });
  return { kind: 'find', paths: paths.length > 0 ? paths : ['.'], test: { kind: 'and', parts }, ...depths };
}
