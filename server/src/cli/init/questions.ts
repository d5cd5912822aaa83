import { confirm, isCancel, note, select, text } from '@clack/prompts';
import { NO_SANDBOX_COST, SAME_VENDOR_COST, type Machine } from '../../app/init/advice';
import type { Answers } from '../../app/init/answers';
import type { InitChoices } from '../../app/init/config-text';
import type { Detected } from '../../app/init/detect';
import { UserError } from '../../system/errors';
import { answerFault, readList } from '../../view/set-up-answers';
import { withoutControlCodes } from '../run/terminal';

const CANCELLED = 'Cancelled. Nothing was written.';

function unlessCancelled<Value>(answer: Value): Exclude<Value, symbol> {
  if (isCancel(answer)) throw new UserError(CANCELLED);
  return answer as Exclude<Value, symbol>;
}

export async function agrees(message: string, initialValue = false): Promise<boolean> {
  return unlessCancelled(await confirm({ message, initialValue }));
}

/** The four questions, each with its answer filled in. */
export async function askAnswers(found: Detected, project: string): Promise<Answers> {
  const line = async (message: string, initialValue = 'none'): Promise<string> =>
    unlessCancelled(await text({ message, initialValue, defaultValue: 'none' }));
  const list = async (key: keyof Answers, message: string, values: string[]): Promise<string[]> => {
    const validate = (typed = ''): string | undefined => answerFault(project, key, readList(typed));
    const initialValue = values.join(', ') || 'none';
    return readList(unlessCancelled(await text({ message, initialValue, defaultValue: 'none', validate })));
  };
  return {
    source: await list('source', '1/4  Where does the code live?', found.source),
    tests: await line('2/4  Which command runs the tests?', found.tests),
    register: await list(
      'register',
      '3/4  A feature goes in new files. Which old ones may gain a line that registers it?',
      found.register.map(({ file }) => file),
    ),
    edit: await list('edit', '     Which may it change freely?', found.edit),
    docs: await line("4/4  Where do draft docs go? A folder, a WordPress site's address, or none.", found.docs),
  };
}

/** Asks about one vendor and no sandbox. Without a flag or a yes, the safe defaults stay. */
export async function askChoices(
  options: { sameVendor?: boolean; sandbox: boolean },
  { agents, sandboxObstacle }: Machine,
  interactive: boolean,
): Promise<InitChoices> {
  const ask = async (message: string): Promise<boolean> => interactive && agrees(message);
  const sameVendor =
    options.sameVendor ??
    (agents.length === 1 &&
      (await ask(`Only ${agents[0]} is installed. ${SAME_VENDOR_COST} Let it review its own work?`)));
  const sandbox =
    options.sandbox &&
    !(sandboxObstacle && (await ask(`${sandboxObstacle} ${NO_SANDBOX_COST} Write \`sandbox: false\`?`)));
  return { agents, sameVendor, sandbox };
}

/** Shows any of the files, until the person has them written. */
export async function preview(files: ReadonlyMap<string, string>): Promise<void> {
  const options = [
    { value: '', label: `Write these ${files.size} files` },
    ...[...files.keys()].map((path) => ({ value: path, label: `Show ${path}` })),
  ];
  for (;;) {
    const path = unlessCancelled(await select({ message: 'Nothing is written yet. Esc cancels.', options }));
    if (path === '') return;
    note(withoutControlCodes(files.get(path) ?? ''), path);
  }
}
