import type { Config } from '../model/config';
import { ALWAYS_PROTECTED, type Registration } from '../model/policy';
import type { Role } from '../workflows/names';
import { bullets, code, codeList } from './quote';

/** What a person has opened for one run, and who is being told. */
interface Opened {
  role?: Role;
  waived?: readonly string[];
  approved?: readonly string[];
}

/** What the `additive` gate will hold a change to, in prose. */
export function describePolicy(config: Config, { role, waived = [], approved }: Opened = {}): string {
  const { register, edit, protect } = config.additive;
  const guarded = ALWAYS_PROTECTED.map(({ what, paths }) => `${what} (such as ${codeList(paths.slice(0, 2))})`);
  return bullets([
    `${describeKind({ role, waived, approved })} Deleting, renaming or changing the mode of a file is a change.`,
    register.length === 0
      ? 'No file may gain a registration.'
      : `These may gain a registration: ${register.map(describeRegistration).join(', ')}. A registration is one added ` +
        'statement or list entry that names something new, with one import for it if needed. It holds no logic.',
    edit.length > 0 && `These may change freely: ${codeList(edit)}. A folder covers all that is in it.`,
    'An existing test file that the spec lists under `edit` may gain whole new test cases, with their imports and helpers. A line in an old case, or a row in its table, is an edit.',
    protect.length > 0 && `These may not change, nor gain new files, whatever is said above: ${codeList(protect)}.`,
    `Always protected: ${guarded.join('; ')}.`,
    'Test and lint configs and package manifests are protected unless they are named above.',
    waived.length > 0 && `A person has admitted changes to these, for this run alone: ${codeList(waived)}.`,
  ]);
}

function describeKind({ role, waived = [], approved }: Opened): string {
  const rest = 'Every file at the base stays as it is, but for those named here.';
  if (approved) {
    const files = approved.length > 0 ? `, and opened these for this run: ${codeList(approved)}` : '';
    return `The work changes existing code. A person approved that${files}. Change no more in a file than the spec needs. ${rest}`;
  }
  if (role !== 'scope' && role !== 'triage')
    return `The work ${waived.length > 0 ? '' : 'is additive: it '}goes in new files. ${rest}`;
  return 'Work that only adds goes ahead unasked: new files, and what is named here. A change to any other file is an edit, which a person approves first.';
}

function describeRegistration({ file, line, replace }: Registration): string {
  if (line === undefined) return code(file);
  return `${code(file)} (${replace ? 'add or replace' : 'add'} one line that matches ${code(line)})`;
}

/** Where the code is, and the commands that the engine runs on it. */
export function describeProject(config: Config, references: readonly { name: string; folder: string }[]): string {
  return bullets([
    config.source.length > 0 && `The code is in ${codeList(config.source)}.`,
    ...references.map(
      ({ name, folder }) =>
        `${code(folder)} is code to read, never to change. Cite and search it as ${code(`@${name}/…`)}.`,
    ),
    config.setup && `A fresh checkout is made runnable with ${code(config.setup)}.`,
    config.build && `After the implementer, the engine regenerates tracked files with ${code(config.build)}.`,
    config.static.length > 0 && `These must pass: ${codeList(config.static)}.`,
    config.tests === 'none'
      ? 'There is no test suite, so the checks are all the proof there is.'
      : `The tests run with ${code(config.tests)}. Each that passes on the base must still run and pass.`,
    config.known_failures.length > 0 && `Already red on the base, and set aside: ${codeList(config.known_failures)}.`,
  ]);
}
