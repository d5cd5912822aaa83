import type { Correction } from '../model/correction';
import type { Role } from '../workflows/names';
import { code, codeList, fenced } from './quote';

/** What the maintainer has taught the pipeline. */
export interface Lessons {
  corrections: readonly Correction[];
  /** The text of the product policy. */
  policy?: string;
}

const POLICY_FOR: Partial<Record<Role, string>> = {
  triage: 'A request for something that it reserves is a poor fit, whatever its votes.',
  scope: 'When a request asks for something that it reserves, in whole or in part, escalate and quote the line.',
  review: 'A change that builds something that it reserves is a blocking finding, unless a person decided so.',
};

/** A prompt's sections. A correction's gate is told to the implementer too, whom it will hold. */
export function describeLessons(role: Role, { corrections, policy }: Lessons): string {
  const told = corrections.filter(
    ({ roles, search, command }) =>
      roles.length === 0 || roles.includes(role) || (role === 'implement' && (search ?? command) !== undefined),
  );
  const use = POLICY_FOR[role];
  return [
    ...(policy && use ? ['## Product policy', `The maintainer wrote this. ${use}`, fenced(policy)] : []),
    ...(told.length > 0 ? ['## Corrections', 'The maintainer keeps these so that no mistake is made twice.'] : []),
    ...told.map(describe),
  ].join('\n\n');
}

function describe({ text, paths, search, command }: Correction): string {
  return [
    fenced(text),
    ...(paths.length > 0 ? [`It concerns ${codeList(paths)}.`] : []),
    ...(search ? [`A gate blocks any new hit of ${code(search)}.`] : []),
    ...(command ? [`A gate requires that ${code(command)} passes.`] : []),
  ].join('\n');
}
