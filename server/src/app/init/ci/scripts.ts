import { escapeRegExp } from '../../../system/text';
import type { Manifest } from '../manifest';
import { commandsOf, isAssignment, unquoted, type Words } from './shell-lines';
import type { Language } from './tools';

/** The files in which a project names its commands. */
export interface Scripts {
  node: Manifest;
  composer: Manifest;
  makefile: string;
}

/** A call of one of the project's named commands. */
interface Call {
  name: string;
  /** Whose program runs it. A Makefile belongs to no language. */
  language?: Language;
  body: Words[];
  /** It only starts its body, which can stand in its place. */
  isTransparent?: boolean;
}

const isOption = (word: string): boolean => word.startsWith('-');

export function scriptCalledBy(words: Words, scripts: Scripts): Call | undefined {
  const [program = '', ...args] = words.slice(words.findIndex((word) => !isAssignment(word)));
  const at = args.findIndex((word) => !isOption(word) && !/^run(-script)?$/.test(word));
  const name = unquoted(args[at] ?? '');
  const rest = args.slice(at + 1);
  const dashes = rest.indexOf('--');
  if (/^(npm|pnpm|yarn|bun)$/.test(program) || (program === 'node' && args[0] === '--run')) {
    // npm keeps for itself the options that come before `--`.
    const passed = rest.filter(
      (word, index) => index !== dashes && (program !== 'npm' || !isOption(word) || (dashes >= 0 && index > dashes)),
    );
    const isInstall = /^(install|ci)$/.test(name) && !args.includes('run');
    return isInstall ? undefined : nodeScript(name === 't' ? 'test' : name, passed, scripts.node);
  }
  if (/^(npm-run-all|run-[sp])$/.test(program))
    return { name: '', language: 'javascript', body: scriptsMatching(args, scripts.node) };
  if (program === 'composer' && name === 'exec')
    return { name: '', body: [rest.filter((word) => word !== '--')], isTransparent: true };
  if (program === 'composer') return composerScript(name, dashes < 0 ? [] : rest.slice(dashes + 1), scripts.composer);
  return program === 'make' ? makeTarget(name, scripts.makefile) : undefined;
}

function nodeScript(name: string, args: Words, manifest: Manifest): Call | undefined {
  const script = manifest.script(name);
  if (script === undefined) return undefined;
  const hook = (when: string): Words[] => (manifest.script(when + name) ? [['npm', 'run', when + name]] : []);
  const body = [...hook('pre'), ...commandsOf([script, ...args].join(' ')), ...hook('post')];
  return { name, language: 'javascript', body };
}

function scriptsMatching(patterns: Words, manifest: Manifest): Words[] {
  return patterns.flatMap((pattern) => {
    const parts = unquoted(pattern).split('**');
    const form = new RegExp(`^${parts.map((part) => part.split('*').map(escapeRegExp).join('[^:]*')).join('.*')}$`);
    return manifest.names('scripts').flatMap((name) => (form.test(name) ? [['npm', 'run', name]] : []));
  });
}

function composerScript(name: string, args: Words, manifest: Manifest): Call | undefined {
  const script = manifest
    .script(name)
    ?.replace(
      /(^|&& )@(php |composer )?/g,
      (_, before: string, program?: string) => before + (program ?? 'composer run '),
    );
  return script === undefined ? undefined : { name, language: 'php', body: commandsOf([script, ...args].join(' ')) };
}

function makeTarget(name: string, makefile: string): Call | undefined {
  const rule = new RegExp(`^${escapeRegExp(name)} *:(?!=)([^#\\n]*).*((?:\\n\\t.*)*)`, 'm').exec(
    makefile.replaceAll('\r', ''),
  );
  if (!rule || name === '') return undefined;
  const [, needs = '', recipe = ''] = rule;
  const first = (needs.match(/\S+/g) ?? []).map((target) => ['make', target]);
  return { name, body: [...first, ...commandsOf(recipe.replace(/^\t@/gm, ''))] };
}
