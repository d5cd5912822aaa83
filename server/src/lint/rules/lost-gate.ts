import { hasHumanGate, parseAgentFile, type AgentFile } from '../../model/agent-file';
import { PIPELINE, ROLE_CONTRACTS } from '../../model/roles';
import type { Span } from '../../model/span';
import { lostRules } from '../pipeline/hard-rules';
import { forbiddenInstructions } from '../pipeline/overreach';
import { restoreMetadata, setMetadata } from '../pipeline/restore';
import { lostStages, missingRoles, type MissingStage } from '../pipeline/stages';
import { pipelineKey, pipelineView, type PipelineView } from '../pipeline/view';
import type { Page, Problem, Rule } from '../rule';

const missingByView = new WeakMap<PipelineView, MissingStage[]>();

export const lostGate: Rule = {
  name: 'lost-gate',
  // A file that drops its whole `metadata` is a plain agent now.
  kinds: ['agent', 'plain-agent'],
  async check(page, context) {
    const view = await pipelineView(page, context);
    const knowsAll = context.config && (context.agents ?? context.code);
    const missing = missingByView.get(view) ?? [...lostStages(view), ...(knowsAll ? missingRoles(view) : [])];
    missingByView.set(view, missing);
    const problems = missing
      .filter(({ file }) => file === page.path)
      .map(({ message, old }): Problem => {
        const fixes =
          old?.path === page.path
            ? [{ title: 'Restore the lost `metadata`', edits: () => restoreMetadata(page, old.text) }]
            : [];
        return { span: spanAt(page, 'stage'), severity: 'error', message, fixes };
      });
    if (page.kind !== 'agent' || page.front.flaws.length > 0) return problems;

    const agent = parseAgentFile(page.path, page.text, page.front);
    const old = view.earlier.get(page.path);
    const isRun = view.isRun(agent);
    return [
      ...problems,
      ...humanGateProblems(page, agent, old, isRun),
      ...gateProblems(page, agent, old, isRun),
      ...(old && old.body !== agent.body ? hardRuleProblems(page, agent, old, view) : []),
      ...forbiddenInstructions(page, agent, isRun && agent.role !== undefined).map((flaw): Problem => ({
        ...flaw,
        severity: 'warning',
      })),
    ];
  },
};

function humanGateProblems(page: Page, agent: AgentFile, old: AgentFile | undefined, isRun: boolean): Problem[] {
  if (hasHumanGate(agent)) return [];
  const had = old && hasHumanGate(old) ? old.humanGate : undefined;
  const needs = agent.role && (isRun || agent.pipeline === PIPELINE) ? ROLE_CONTRACTS[agent.role].humanGate : undefined;
  const value = had ?? needs;
  const isUnsaid = agent.humanGate === undefined;
  if (!value && !isUnsaid) return [];
  const state = isUnsaid ? 'is missing or empty' : `is \`${agent.humanGate}\``;
  const advice = had
    ? `, but at the base it was "${had}". Restore it.`
    : needs
      ? `, but the role \`${agent.role}\` needs one. Write \`human_gate: ${needs}\`.`
      : '. Under `metadata`, say what a person decides at this stage, or write `human_gate: none`.';
  const title = value ? `Restore the human gate: ${value}` : 'Write `human_gate: none`';
  return [
    {
      span: spanAt(page, 'human_gate'),
      severity: had || isUnsaid || isRun ? 'error' : 'warning',
      message: `The \`human_gate\` of \`${agent.name}\` ${state}${advice}`,
      fixes: [{ title, edits: () => setMetadata(page, 'human_gate', value ?? 'none') }],
    },
  ];
}

function gateProblems(page: Page, agent: AgentFile, old: AgentFile | undefined, isRun: boolean): Problem[] {
  const required: readonly string[] = isRun && agent.role ? ROLE_CONTRACTS[agent.role].gates : [];
  const wanted = [...new Set([...(old?.gates ?? []), ...required])];
  return wanted
    .filter((gate) => !agent.gates.includes(gate))
    .map((gate) => {
      const why = required.includes(gate) ? `the role \`${agent.role}\` requires it` : 'it was there at the base';
      const gates = [
        ...new Set([...wanted.filter((name) => name === gate || agent.gates.includes(name)), ...agent.gates]),
      ];
      return {
        span: spanAt(page, 'gates'),
        severity: 'error',
        message: `\`${agent.name}\` lacks the gate \`${gate}\`, and ${why}. Put it back in \`gates\`.`,
        fixes: [{ title: `Restore the gate \`${gate}\``, edits: () => setMetadata(page, 'gates', gates) }],
      };
    });
}

function hardRuleProblems(page: Page, agent: AgentFile, old: AgentFile, { now, earlier }: PipelineView): Problem[] {
  const elsewhere = now
    .filter((other) => other.path !== agent.path && pipelineKey(other) === pipelineKey(agent))
    .map(({ path, body }) => ({ before: earlier.get(path)?.body ?? '', now: body }));
  const end = page.text.trimEnd().length;
  const span = { start: page.text.lastIndexOf('\n', end - 1) + 1, end };
  const gap = page.text.includes('\r\n') ? '\r\n\r\n' : '\n\n';
  return lostRules(old.body, agent.body, elsewhere).map((rule) => ({
    span,
    severity: 'warning',
    message: `The hard rule "${rule}" was in this file at the base, and is gone. Put it back, in any words.`,
    fixes: [{ title: 'Restore the hard rule', edits: () => [{ span: { start: end, end }, text: gap + rule }] }],
  }));
}

/** A key of `metadata` with its value; else the nearest thing that is there. */
function spanAt({ front }: Page, key: string): Span {
  const own = front.keySpanOf(['metadata', key]);
  if (own) return { start: own.start, end: front.spanOf(['metadata', key]).end };
  return front.keySpanOf(['metadata']) ?? { start: front.start, end: front.present ? front.start + 3 : 0 };
}
