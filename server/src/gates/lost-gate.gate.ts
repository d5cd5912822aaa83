import type { Gate } from '../engine/gate';
import type { LintFinding } from '../lint/lint';
import { correctionFilesIn, lostCorrectionGates } from '../lint/pipeline/own-gates';
import { agentFilesIn, lintPipeline } from '../lint/project';
import { isCorrectionPath } from '../model/correction';
import { verdictOf } from './lint';

/** Blames the change only for what it lost: agent files that were broken before, or were never committed, are not its doing. */
const lostGate: Gate = async ({ config, base, head, changes, references }) => {
  const [before, after] = [await agentFilesIn(base), await agentFilesIn(head)];
  const changed = new Set(changes.map(({ path }) => path));
  if (![...before, ...after].some(({ path }) => changed.has(path)) && ![...changed].some(isCorrectionPath))
    return { outcome: 'clear', evidence: 'No agent file or correction changed.' };
  const key = ({ file, message }: LintFinding): string => `${file} ${message}`;
  const known = new Set((await lintPipeline(before, { config, references })).map(key));
  const findings = await lintPipeline(after, { config, references, before: base, code: head });
  return verdictOf(
    [
      ...findings.filter((finding) => !known.has(key(finding))),
      ...(await lostCorrectionGates(base, await correctionFilesIn(head))),
    ],
    'Every gate and stage of the base is still there.',
  );
};

export default lostGate;
