import { resolve } from 'node:path';
import which from 'which';
import type { Question } from '../../engine/ports';
import { variables } from '../exec/environment';
import { filesBeside } from '../exec/program-files';
import type { AgentInvocation } from './conversation';
import { lineReader, LONGEST_TEXT } from './lines';
import { reach } from './providers';
import type { Transcript } from './transcript';

/** EX_TEMPFAIL of sysexits.h. */
const OUTAGE_EXIT = 75;
/** A shell's exit codes for a program that cannot be executed, or is not found. */
const NOT_STARTED_EXITS = [126, 127];

export async function commandObstacle([program = '']: string[]): Promise<string | undefined> {
  // A relative path is in the checkout, which is not there yet.
  if (/[\\/]/.test(program) && resolve(program) !== program) return undefined;
  if (await which(program, { nothrow: true })) return undefined;
  return `The agent \`${program}\` was not found, or is not executable. Install it, or correct \`runtimes\` in the config.`;
}

/** Any program: the prompt on standard input, the answer on standard output. */
export function withCommand(command: string[], { runtime }: Question, transcript: Transcript): AgentInvocation {
  const { variables: names, hosts } = reach([runtime.vendor?.toLowerCase() ?? '']);
  const chunks: Buffer[] = [];
  let size = 0;
  const log = lineReader(transcript.say);
  return {
    access: { hosts, named: command.flatMap(filesBeside) },
    prepare: () => ({
      command,
      env: {
        ...variables([...names, ...(runtime.env ?? [])]),
        ...(runtime.model && { LINECLEAR_MODEL: runtime.model }),
      },
    }),
    onOutput(chunk, stream) {
      if (stream === 'stderr') log(chunk);
      else if ((size += chunk.length) <= LONGEST_TEXT) chunks.push(chunk);
      else transcript.stop({ kind: 'failed', reason: `Its answer was longer than ${LONGEST_TEXT / 1e6} MB.` });
    },
    finish({ exit, tail }) {
      transcript.text = Buffer.concat(chunks).toString();
      transcript.complete = true;
      // Nothing tells what such a program has done, so it counts as having worked once it has started.
      transcript.worked = size > 0 || !NOT_STARTED_EXITS.includes(exit ?? 0);
      if (exit === OUTAGE_EXIT)
        transcript.failure ??= { kind: 'outage', reason: `The agent reported an outage.\n${tail}` };
    },
  };
}
