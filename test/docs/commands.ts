import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import picomatch from 'picomatch';
import { createProgram } from '../../server/src/cli/program';
import { MANIFEST, ROOT } from './pages';

export const commandsBelow = (command) => command.commands.flatMap((each) => [each, ...commandsBelow(each)]);

const isPlaceholder = (word) => /^[A-Z]+…?$/.test(word);
const exists = (path) => assert.ok(isPlaceholder(path) || existsSync(join(ROOT, path)), `There is no ${path}.`);

/** Prose may name a command or an option, and leave out what follows it. */
const UNFINISHED = ['commander.missingArgument', 'commander.optionMissingArgument', 'commander.help'];

function lineclear(words, inProse) {
  const program = createProgram();
  for (const each of [program, ...commandsBelow(program)]) {
    each.configureOutput({ writeOut() {}, writeErr() {} });
    if (each.commands.length === 0) each.action(() => {});
  }
  try {
    program.parse(words, { from: 'user' });
  } catch (error) {
    if (error.exitCode !== 0 && !(inProse && UNFINISHED.includes(error.code))) throw error;
  }
}

function npm([verb, ...words]) {
  if (['ci', 'test', 'install', 'link', 'pack'].includes(verb)) return;
  const [script, ...given] = words.filter((word) => !word.startsWith('-'));
  assert.ok(verb === 'run' && script in MANIFEST.scripts, `npm has no ${verb} ${script}.`);
  if (script === 'bench') for (const name of given) if (!isPlaceholder(name)) exists(`test/bench/${name}.ts`);
}

/** Of these, bash has checked the syntax, and the rest is their own business. */
const foreign = () => {};

const PROGRAMS = {
  lineclear,
  npm,
  npx([tool, file]) {
    assert.ok(tool in MANIFEST.devDependencies, `${tool} is no dependency.`);
    if (file !== undefined && /^(mocha|tsx)$/.test(tool)) exists(file);
  },
  code([flag, file]) {
    assert.equal(flag, '--install-extension');
    assert.ok(picomatch.isMatch(`${MANIFEST.name}-${MANIFEST.version}.vsix`, file), `No build makes ${file}.`);
  },
  sudo: checkWords,
  claude: (words) => checkWords(words.slice(words.indexOf('--') + 1)),
  ...{ cd: foreign, git: foreign, tar: foreign },
};

function checkWords(words, inProse) {
  const [program, ...rest] = words.slice(words.findIndex((word) => !/^\w+=/.test(word)));
  if (program.includes('/')) return exists(program);
  assert.ok(Object.hasOwn(PROGRAMS, program), `No test knows the program ${program}. Add it to ${import.meta.url}.`);
  PROGRAMS[program](rest, inProse);
}

/** Throws unless each command of these lines would be accepted. None is carried out. */
export function checkCommands(lines, inProse = false) {
  const commands = [[]];
  const tokens = lines.replaceAll('\\\n', ' ').match(/#.*|\n|[<>] *\S+|(?:"[^"]*"|'[^']*'|\S)+/g);
  for (const token of tokens.filter((each) => !/^[#<>]|^…$/.test(each))) {
    if (['\n', '&&', '|'].includes(token)) commands.push([]);
    else commands.at(-1).push(token.replace(/(["'])(.*?)\1/g, '$2'));
  }
  for (const words of commands) if (words.length > 0) checkWords(words, inProse);
}
