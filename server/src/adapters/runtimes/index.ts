import which from 'which';
import type { Agents } from '../../engine/ports';
import type { Config } from '../../model/config';
import type { RunShell } from '../exec/shell';

const PROGRAMS = { 'claude-code': 'claude', codex: 'codex', opencode: 'opencode' };

export async function installedAgents(): Promise<(keyof typeof PROGRAMS)[]> {
  const kinds = Object.keys(PROGRAMS) as (keyof typeof PROGRAMS)[];
  const paths = await Promise.all(kinds.map((kind) => which(PROGRAMS[kind], { nothrow: true })));
  return kinds.filter((_, index) => paths[index]);
}

export function createAgents(shell: RunShell, config: Config, secrets: { redact(text: string): string }): Agents {
  return {
    vendor: ({ vendor, kind }) =>
      vendor ?? (kind === 'claude-code' ? 'anthropic' : kind === 'codex' ? 'openai' : 'unknown'),
    async obstacle(runtime) {
      const program = runtime.kind === 'command' ? (runtime.command[0] ?? '') : PROGRAMS[runtime.kind];
      return (await which(program, { nothrow: true })) ? undefined : `\`${program}\` is not on PATH.`;
    },
    async ask({ role, request, attempt, prompt, runtime, place }) {
      if (runtime.kind !== 'command') return { kind: 'failed', reason: `${runtime.kind} cannot run.`, usage: {} };
      let text = '';
      const env = { LINECLEAR_STAGE: role, LINECLEAR_REQUEST: request, LINECLEAR_ATTEMPT: String(attempt) };
      const onOutput = (more: string): void => void (text += more);
      const job = { command: runtime.command, label: `${role}-${attempt}`, env, input: prompt, onOutput };
      const { exit, timedOut, tail, name } = await shell.launch({ ...job, purpose: 'test' }, place);
      const common = { usage: {}, capture: name };
      if (timedOut) return { ...common, kind: 'over-budget', reason: `It took over ${config.budget.stage_seconds} s.` };
      if (exit === 0) return { ...common, kind: 'answer', text };
      return { ...common, kind: exit === 75 ? 'outage' : 'failed', reason: secrets.redact(`Exit ${exit}: ${tail}`) };
    },
  };
}
