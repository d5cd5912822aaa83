import { stripVTControlCharacters } from 'node:util';
import which from 'which';
import type { Agents, Question, Reply, Secrets } from '../../engine/ports';
import type { Config } from '../../model/config';
import { RUNTIME_KINDS, type RuntimeKind } from '../../workflows/names';
import { withMoreAccess, type Launch } from '../exec/launch';
import type { RunShell } from '../exec/shell';
import type { SocketServer } from '../exec/socket-server';
import type { Tools } from '../mcp/tools';
import { withCommand } from './command';
import { withRuntime } from './conversation';
import { failureOf } from './failure';
import { probeAgent } from './probe';
import { RUNTIMES, stateFoldersOf, vendorOf } from './registry';
import { Transcript } from './transcript';
import { queueTries } from './tries';
import { serveTryCommand, withTryCommand } from './try-command';

const LONGEST_ACTIVITY = 160;
/** An agent that floods its log must not flood the record as well. */
const MOST_ACTIVITIES = 2000;

/** The agents that are on PATH. Starts nothing. */
export async function installedAgents(): Promise<RuntimeKind[]> {
  const paths = await Promise.all(RUNTIME_KINDS.map((kind) => which(RUNTIMES[kind].program, { nothrow: true })));
  return RUNTIME_KINDS.filter((_, index) => paths[index]);
}

/** `probeShell` is the shell without a site, which a probe must not start. */
export function createAgents(
  shell: RunShell,
  config: Config,
  secrets: Pick<Secrets, 'redact'>,
  tools?: Tools,
  probeShell = shell,
): Agents {
  function activityOf({ onActivity, place }: Question): (line: string) => void {
    let count = 0;
    return (line) => {
      if (++count > MOST_ACTIVITIES) return;
      // Redacted before it is shortened, since half a secret is not recognised.
      const plain = secrets.redact(stripVTControlCharacters(line)).replaceAll(`${place.folder}/`, '');
      onActivity(plain.replace(/\s+/g, ' ').trim().slice(0, LONGEST_ACTIVITY));
    };
  }

  async function ask(question: Question): Promise<Reply> {
    const { runtime, trial } = question;
    const tries =
      trial && queueTries(trial, runtime.kind === 'command' ? [] : (RUNTIMES[runtime.kind].setsAside ?? []));
    let served: SocketServer | undefined;
    if (runtime.kind === 'command') served = tries && (await serveTryCommand(tries.run));
    else if (tools ?? tries) served = await (await import('../mcp/for-turn')).serveTools(tools, tries);
    try {
      return await converse(question, served);
    } finally {
      await served?.close();
      await tries?.close();
    }
  }

  async function converse(question: Question, served?: SocketServer & { command?: string[] }): Promise<Reply> {
    const { role, request, attempt, prompt, runtime, place, usd } = question;
    const transcript = new Transcript(usd, activityOf(question));
    if (usd <= 0) return { ...transcript.outOfMoney(), usage: {} };
    const talk =
      runtime.kind === 'command'
        ? withCommand(runtime.command, question, transcript)
        : withRuntime(RUNTIMES[runtime.kind], question, transcript, config.sandbox, served?.command);
    const stage = { LINECLEAR_STAGE: role, LINECLEAR_REQUEST: request, LINECLEAR_ATTEMPT: String(attempt) };
    const launch: Launch = {
      purpose: 'agent',
      label: `${role}-${attempt}`,
      input: prompt,
      access: talk.access,
      readOnly: talk.readOnly,
      prepare(surroundings) {
        const { command, env } = talk.prepare(surroundings);
        return { command, env: { ...env, ...stage } };
      },
      onOutput(chunk, stream, end) {
        talk.onOutput(chunk, stream);
        if (transcript.stopped) end();
      },
    };
    const more = {
      hosts: runtime.hosts,
      writable: stateFoldersOf(runtime),
      ...(served && { readable: [process.execPath], sockets: [served.socket] }),
    };
    const withTry = served && !served.command && withTryCommand(launch, served.socket, !!question.trial?.takesAnswer);
    const capture = await shell.launch(withMoreAccess(withTry || launch, more), place).finally(() => talk.tidy?.());
    talk.finish?.(capture);
    const failure = failureOf(transcript, capture, config.budget.stage_seconds);
    const common = { usage: transcript.usage, capture: capture.name, model: transcript.model ?? runtime.model };
    if (!failure) return { ...common, kind: 'answer', text: transcript.text };
    return { ...common, kind: failure.kind, reason: secrets.redact(failure.reason).trimEnd() };
  }

  return {
    ask,
    vendor: vendorOf,
    probe: (runtime) => probeAgent(runtime, probeShell, config.sandbox),
  };
}
