import type { Dialect } from '../pattern/classes';
import { Void } from '../void';
import { effectOf } from './grep-options';
import type { Grep, Tool } from './stage';

/** GNU grep lets the stronger of two options win, whichever comes last. */
function effectiveChange(grep: Grep, change: Partial<Grep>, chosen: Set<Dialect>): Partial<Grep> {
  if (change.dialect && grep.tool === 'grep' && chosen.add(change.dialect).size > 1)
    throw new Void('grep refuses more than one of -E, -F, -G and -P. Keep one.');
  if (change.prints === 'counts' && grep.tool !== 'rg' && grep.prints !== 'lines') return {};
  if (change.prints === 'files' && grep.tool === 'rg' && grep.prints === 'counts') return {};
  if (change.whole === 'word' && grep.tool === 'grep' && grep.whole) return {};
  return change;
}

export function parseGrep(tool: Tool, args: readonly string[]): Grep {
  const grep: Grep = {
    kind: 'grep',
    tool,
    dialect: tool === 'rg' ? 'rust' : 'basic',
    patterns: [],
    paths: [],
    letterCase: 'exact',
    prints: 'lines',
    recursive: tool !== 'grep',
    filters: [],
  };
  const ahead = [...args];
  const chosen = new Set<Dialect>();

  /** True when the option took a value. */
  function apply(option: string, attached: string | undefined): boolean {
    if (/^(?:-q|--quiet|--silent)$/.test(option))
      throw new Void(`${option} prints nothing, whatever it finds. Use -c or -n instead.`);
    const effect = effectOf(tool, option);
    if (!effect)
      throw new Void(
        `The option ${option} of ${tool} is not supported. Leave it out, or put -e before a pattern that starts with a dash.`,
      );
    if (typeof effect !== 'function') {
      if (attached !== undefined && option.startsWith('--')) throw new Void(`${option}=${attached} is not supported.`);
      if (option === '-u' && grep.noIgnore) Object.assign(grep, grep.hidden ? { binary: 'notice' } : { hidden: true });
      Object.assign(grep, effectiveChange(grep, effect, chosen));
      return false;
    }
    const value = attached ?? ahead.shift();
    if (value === undefined) throw new Void(`The option ${option} lacks its value. Add it.`);
    Object.assign(grep, effect(value, grep));
    return true;
  }

  for (let arg = ahead.shift(); arg !== undefined; arg = ahead.shift()) {
    if (arg === '--' && tool === 'git grep' && grep.paths.length > (grep.patterns.length === 0 ? 1 : 0))
      throw new Void(`${grep.paths.at(-1)} is read as a revision. Leave it out: a spec's "base" names the commit.`);
    if (arg === '--') grep.paths.push(...ahead.splice(0));
    else if (arg === '-' || !arg.startsWith('-')) grep.paths.push(arg);
    else if (tool === 'git grep' && grep.paths.length > 0)
      throw new Void(`git grep refuses an option after its pattern. Move ${arg} before it.`);
    else if (arg.startsWith('--')) {
      const equals = effectOf(tool, arg) ? -1 : arg.indexOf('=');
      if (equals < 0) apply(arg, undefined);
      else apply(arg.slice(0, equals), arg.slice(equals + 1));
    } else if (/^-\d+$/.test(arg) && tool !== 'rg') apply('-C', arg.slice(1));
    else for (let at = 1; at < arg.length; at++) if (apply(`-${arg[at]}`, arg.slice(at + 1) || undefined)) break;
  }

  if (grep.patterns.length === 0 && grep.prints !== 'all-files') grep.patterns = grep.paths.splice(0, 1);
  if (grep.patterns.length === 0 && grep.prints !== 'all-files') throw new Void(`${tool} has no pattern. Add one.`);
  grep.patterns = grep.patterns.flatMap((pattern) => pattern.split('\n'));
  if (grep.most === 0) throw new Void('With -m 0 it reads no line. Leave that out.');
  if (
    grep.invert &&
    (grep.prints === 'match-counts' || (grep.onlyMatching && (grep.prints === 'lines' || tool === 'rg')))
  )
    throw new Void('With -v no part of a line matches, so -o has nothing to show. Leave one out.');
  return grep;
}
