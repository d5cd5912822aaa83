import { cpSync, existsSync, lstatSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { inHome } from '../../../adapters/exec/home';
import { adoptedUnit } from '../chat/kimaki';
import { webGroup } from '../facts';
import type { SetupPlan } from '../plan';
import { RECORD_FILE, siteStateFolder } from '../record';
import { runProgram } from '../system';
import { commandName } from '../../../system/command-names';

/** Moves what is named here and nothing else, so root's keys, sign-ins and other projects' sessions stay behind. */
export function planMigration(plan: SetupPlan): void {
  const { path, state, choices } = plan.site;
  const old = siteStateFolder(path, false);
  if (!choices.serviceUser || choices.domain) return;
  const unit = (choices.chat ?? 'kimaki') === 'kimaki' ? adoptedUnit(plan.site) : undefined;
  const kimaki = (unit ?? choices.chat === 'kimaki') && (choices.kimakiDataDir ?? unit?.dataDir ?? inHome('.kimaki'));
  const transcripts = `.claude/projects/${path.replace(/[^a-zA-Z0-9]/g, '-')}`;
  const moves = [
    ...['memory', 'tokens', 'chat', 'captures.git', 'plugins', 'AGENTS.kept.md'].map((name) => [
      join(old, name),
      join(state, name),
    ]),
    [inHome(transcripts), join(state, 'home', transcripts)],
    ...(kimaki ? [[kimaki, join(state, 'home/.kimaki')]] : []),
  ].flatMap(([from = '', to = '']) => (existsSync(from) ? [{ from, to }] : []));

  const move = async (): Promise<void> => {
    // A link may lead to a key.
    for (const { from, to } of moves)
      cpSync(from, to, { recursive: true, filter: (each) => !lstatSync(each).isSymbolicLink() });
    const theirs = ['home', 'chat'].map((name) => join(state, name)).filter(existsSync);
    if (theirs.length > 0)
      await runProgram(['chown', '-Rh', `${choices.serviceUser}:${webGroup(plan.site)}`, ...theirs]);
    rmSync(join(old, RECORD_FILE), { force: true });
  };
  const what = moves.map(({ from }) => from).join(', ') || 'there is none yet';
  if (!plan.once('migration', [], `Move the agent's state to ${choices.serviceUser}: ${what}`, move, true)) return;
  plan.afterwards.push(
    `The originals stay until you remove them. Sign the agent in afresh, with ${commandName('site agent')}.`,
  );
}
