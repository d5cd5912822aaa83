import { SUPPORTED, Void } from '../void';
import { parseFind } from './parse-find';
import { parseGrep } from './parse-grep';
import type { Search, Sed } from './stage';

function parseSed(args: readonly string[]): Sed {
  const [script = '', ...paths] = args.filter((arg) => !/^(?:-n|-ne|-e|--quiet)$/.test(arg));
  const unsupported = new Void(`Only sed -n 'A,Bp' FILE is supported, with line numbers. Rewrite it so.`);
  if (!args.some((arg) => /^(?:-ne?|--quiet)$/.test(arg)) || paths.some((path) => path.startsWith('-')))
    throw unsupported;
  if (paths.length === 0) throw new Void('sed has no file to read. Name one.');
  const line = (text: string): number => (text === '$' ? Infinity : Number(text));
  const ranges = script
    .replace(/\s/g, '')
    .replace(/;$/, '')
    .split(';')
    .map((range) => {
      const [, first, plus, last] = /^(\d+|\$)(?:,(\+?)(\d+|\$))?p$/.exec(range) ?? [];
      if (first === undefined) throw unsupported;
      const [from, to] = [line(first), line(last ?? first) + (plus ? line(first) : 0)];
      if (from === 0) throw new Void('There is no line 0. Start the range at 1.');
      if (to < from) throw new Void(`The range ${first},${last} ends before it starts. Turn it round.`);
      return { from, to };
    });
  return { kind: 'sed', paths, ranges };
}

function parseStage([path = '', ...args]: readonly string[]): Search['first'] {
  const program = path.replace(/^\/(?:usr\/)?(?:local\/)?bin\//, '');
  if (program === 'grep' || program === 'rg') return parseGrep(program, args);
  if (program === 'egrep' || program === 'fgrep')
    return parseGrep('grep', [program === 'egrep' ? '-E' : '-F', ...args]);
  if (program === 'find') return parseFind(args);
  if (program === 'sed') return parseSed(args);
  const [subcommand, ...rest] = args[0] === '--no-pager' ? args.slice(1) : args;
  if (program === 'git' && subcommand === 'grep') return parseGrep('git grep', rest);
  if (program === '') throw new Void(`A stage of its pipe is empty. ${SUPPORTED}`);
  throw new Void(`${program === 'git' ? `git ${subcommand}` : program} is no supported search. ${SUPPORTED}`);
}

/** Takes each stage's words, with the shell's globs already expanded. */
export function parseSearch(stages: readonly (readonly string[])[]): Search {
  const countsLines = stages.length > 1 && /^wc (?:-l|--lines)$/.test(stages.at(-1)?.join(' ') ?? '');
  const first = parseStage(stages[0] ?? []);
  let previous = first;
  const filters = stages.slice(1, countsLines ? -1 : undefined).map((words) => {
    const stage = parseStage(words);
    if (stage.kind !== 'grep' || stage.tool === 'git grep' || stage.prints === 'all-files')
      throw new Void(`${words[0]} cannot stand after a pipe. ${SUPPORTED}`);
    if (stage.paths.some((path) => path !== '-') || (stage.tool === 'grep' && stage.recursive))
      throw new Void(
        `The ${stage.tool} after the pipe reads files, and so ignores the pipe. Take out its -r and its paths.`,
      );
    if (previous.kind === 'grep' && previous.reshaped)
      throw new Void(`${previous.reshaped} changes the lines that go into the pipe. Leave it out.`);
    previous = stage;
    return stage;
  });
  return { first, filters, countsLines };
}
