import { insideContainer } from './containers';
import { scriptCalledBy, type Scripts } from './scripts';
import { isAssignment, withoutVariables, type Words } from './shell-lines';
import { programName, purposeOfName, toolOf, type Language, type Purpose, type Tool } from './tools';

const MAX_DEPTH = 8;
const RUNS_FILE: Record<string, Language | undefined> = {
  node: 'javascript',
  php: 'php',
  bash: undefined,
  sh: undefined,
};

/** A command of the project's that can run in a plain checkout. */
export interface Task {
  words: Words;
  purpose?: Purpose;
  /** Whose dependencies it needs. */
  language?: Language;
  /** Set where it starts a well-known program itself. */
  tool?: Tool;
  /** What it comes down to, with every script opened. */
  leaves: Leaf[];
}

type Leaf = Omit<Task, 'leaves'>;

/**
 * A command as it is, where all that it runs is fit for a checkout and of one language. Otherwise its parts, so that
 * `npm test` gives the PHPUnit that it runs in a container, or its unit tests without those in a browser.
 */
export function tasksOf(words: Words, scripts: Scripts): Task[] {
  return open(words, scripts, []).tasks;
}

function open(words: Words, scripts: Scripts, callers: string[]): { tasks: Task[]; isWhole: boolean } {
  const line = words.join(' ');
  if (callers.length > MAX_DEPTH || callers.includes(line)) return { tasks: [], isWhole: false };
  const inner = insideContainer(words);
  const call = inner ? undefined : scriptCalledBy(words, scripts);
  const body = inner ?? call?.body;
  if (!body) {
    const leaf = leafOf(withoutVariables(words));
    return leaf.purpose === 'unfit'
      ? { tasks: [], isWhole: false }
      : { tasks: [{ ...leaf, leaves: [leaf] }], isWhole: true };
  }
  const named = purposeOfName(call?.name ?? '');
  if (named === 'unfit') return { tasks: [], isWhole: false };
  const parts = body.map((command) => open(command, scripts, [...callers, line]));
  const tasks = parts.flatMap((part) => part.tasks);
  const languages = new Set([call, ...tasks].flatMap((part) => part?.language ?? []));
  if (!call || call.isTransparent || languages.size > 1 || parts.some(({ isWhole }) => !isWhole))
    return { tasks, isWhole: false };

  const leaves = tasks.flatMap((task) => task.leaves);
  const has = (purpose: Purpose): boolean => tasks.some((task) => task.purpose === purpose);
  const runsTests = leaves.some(({ tool }) => tool?.purpose === 'tests') || (has('tests') && named !== 'static');
  // A script called `test` that only lints is a lint.
  const onlyLooks = has('static') && (named !== 'tests' || tasks.every(({ purpose }) => purpose === 'static'));
  const purpose = runsTests ? 'tests' : onlyLooks && !/build|prepare/.test(call.name) ? 'static' : named;
  return { tasks: [{ words: withoutVariables(words), purpose, language: [...languages][0], leaves }], isWhole: true };
}

function leafOf(words: Words): Leaf {
  const tool = toolOf(words);
  if (words.some((word) => /^--(version|help)$/.test(word))) return { words };
  if (tool) return { words, tool, purpose: tool.purpose, language: tool.language };
  const [program = '', file = ''] = words.filter((word) => !isAssignment(word));
  if (Object.hasOwn(RUNS_FILE, program)) return { words, purpose: purposeOfFile(file), language: RUNS_FILE[program] };
  return { words, purpose: /^[\w.]+\//.test(program) ? purposeOfFile(program) : undefined };
}

const purposeOfFile = (path: string): Purpose | undefined =>
  path.startsWith('-') ? undefined : purposeOfName(programName(path));
