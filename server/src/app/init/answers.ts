import * as z from 'zod';
import { messageOf, UserError } from '../../system/errors';
import { answerFault } from '../../view/set-up-answers';
import type { Detected } from './detect';

const paths = z.array(z.string());
const answersSchema = z
  .strictObject({ source: paths, tests: z.string(), register: paths, edit: paths, protect: paths, docs: z.string() })
  .partial();

/** A person's answers to the four questions. `tests` and `docs` may be `none`; `docs` is a folder or a site's address. */
export type Answers = z.infer<typeof answersSchema>;

function readJson(json: string): Answers {
  try {
    return answersSchema.parse(JSON.parse(json));
  } catch (error) {
    throw new UserError(
      `--answers cannot be read: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
    );
  }
}

export function parseAnswers(json: string, project: string): Answers {
  const answers = readJson(json);
  const faults = Object.entries(answers).flatMap(([question, answer]) => answerFault(project, question, answer) ?? []);
  if (faults.length > 0) throw new UserError(`${faults.join('\n')}\nNothing was written.`);
  return answers;
}

export function withAnswers(found: Detected, { register, tests, docs, ...lists }: Answers): Detected {
  const unlessNone = (text: string | undefined): string | undefined =>
    /^(none)?$/i.test(text?.trim() ?? '') ? undefined : text?.trim();
  const answered = {
    ...found,
    ...lists,
    register:
      register?.map((file) => found.register.find((entry) => entry.file === file) ?? { file, replace: false }) ??
      found.register,
    tests: unlessNone(tests ?? found.tests),
    docs: unlessNone(docs ?? found.docs),
  };
  // `protect` beats the others, so a proposal must give way to a file that the person opened.
  const opened = [...answered.register.map(({ file }) => file), ...answered.edit];
  return { ...answered, protect: lists.protect ?? found.protect.filter((path) => !opened.includes(path)) };
}
