import * as z from 'zod';
import { RUNTIME_KINDS } from '../../workflows/names';
import { normalizeEntries, text, toList } from './fields';

const agent = {
  model: text.optional().describe("The model, by this runtime's name for it."),
  vendor: text.optional().describe('Who makes the model. The reviewer must be of another vendor than the implementer.'),
  env: z
    .preprocess(toList, z.array(text).meta({ type: ['array', 'string'] }))
    .optional()
    .describe('Names of further variables that this agent alone gets, such as its key.'),
  hosts: z
    .preprocess(toList, z.array(text).meta({ type: ['array', 'string'] }))
    .optional()
    .describe('Further hosts that this agent alone may reach.'),
  state: z
    .preprocess(
      toList,
      z
        .array(text.regex(/^(~?\/|[a-zA-Z]:[\\/])./, 'must be a folder of its own, from `~/` or from the root.'))
        .meta({ type: ['array', 'string'] }),
    )
    .optional()
    .describe('Folders where this agent keeps its sign-in. It alone may read and write them.'),
};
const agentKeys = (...more: string[]): { error(issue: { code?: string }): string | undefined } => ({
  error: ({ code }) => (code === 'unrecognized_keys' ? ['kind', ...more, ...Object.keys(agent)].join() : undefined),
});
export const runtime = z.preprocess(
  (value) => normalizeEntries(value, 'kind'),
  z.discriminatedUnion('kind', [
    z
      .strictObject({ kind: z.enum(RUNTIME_KINDS).describe('The agent to start.'), ...agent }, agentKeys())
      .meta({ type: ['object', 'string'] }),
    z.strictObject(
      {
        kind: z.literal('command').describe('Any other agent: a program that reads the prompt and prints its answer.'),
        command: z
          .array(z.string())
          .min(1, 'is empty. Give the program and its arguments.')
          .describe('The program and its arguments. No shell reads them.'),
        ...agent,
      },
      agentKeys('command'),
    ),
  ]),
);
