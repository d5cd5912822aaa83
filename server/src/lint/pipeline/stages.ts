import { CONFIG_FILE } from '../../model/layout';
import { ROLES } from '../../workflows/names';
import { pipelineFolderOf } from './files';
import { pipelineKey, type PipelineAgent, type PipelineView } from './view';
import { commandName } from '../../system/command-names';

export interface MissingStage {
  /** Where to show it: the file that had the stage, else a neighbouring stage, else a file that no page stands for. */
  file: string;
  message: string;
  old?: PipelineAgent;
}

/** The stages that were there at the base and are gone. */
export function lostStages({ gone, now, paths }: PipelineView): MissingStage[] {
  return gone.map((old) => {
    const stage = old.stage === undefined ? `The agent \`${old.name}\`` : `The stage \`${old.stage}\``;
    const gates = [...(old.humanGate && !/^none$/i.test(old.humanGate) ? [`"${old.humanGate}"`] : []), ...old.gates];
    const loss = `${stage} of the pipeline \`${old.pipeline}\` is gone${gates.length > 0 ? `, and its gates with it (${gates.join(', ')})` : ''}`;
    if (paths.has(old.path))
      return {
        file: old.path,
        old,
        message: `${loss}: this file's \`metadata\` declared it at the base, and no longer does. Restore it.`,
      };
    const file =
      neighbour(
        now.filter((agent) => pipelineKey(agent) === pipelineKey(old)),
        old.order ?? 0,
      ) ?? old.path;
    return { file, old, message: `${loss}: ${old.path} was there at the base. Restore that file.` };
  });
}

/** The roles that a run needs, and that no file has or had. */
export function missingRoles(view: PipelineView): MissingStage[] {
  const agents = view.now.filter((agent) => view.isRun(agent));
  const accounted = [...agents, ...view.gone.filter((old) => pipelineFolderOf(old.path) === '')];
  // A file that cannot be read has its own finding, and may well hold the role.
  const isUnread = (role: string): boolean => view.now.some(({ broken, text }) => broken && text.includes(`-${role}`));
  return ROLES.flatMap((role, order) =>
    accounted.some((agent) => agent.role === role) || isUnread(role)
      ? []
      : {
          file: neighbour(agents, order) ?? CONFIG_FILE,
          message: `No agent file has the role \`${role}\`. Add one with \`stage: ${order}-${role}\` in its \`metadata\`, or run ${commandName('init')}, which writes what is missing.`,
        },
  );
}

function neighbour(agents: PipelineAgent[], order: number): string | undefined {
  const sorted = agents.toSorted(
    (one, other) => (one.order ?? 0) - (other.order ?? 0) || one.path.localeCompare(other.path),
  );
  return (sorted.find((agent) => (agent.order ?? 0) >= order) ?? sorted.at(-1))?.path;
}
