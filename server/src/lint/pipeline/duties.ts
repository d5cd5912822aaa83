import type { AgentFile } from '../../model/agent-file';

const DUTY =
  /^(?:you(?: are|'re| will be)|is|are) (?:\w+ly |also )?(?:responsible for|in charge of|tasked with) |^your (?:\w+ )?(?:job|task|role|dut(?:y|ies)|responsibilit(?:y|ies)) (?:is|are|includes?)(?::| to)? |^(?:you|it is your \w+ to) (?:handles? |takes? care of )?/i;
const SUBJECT =
  /^(?:the|this) (?:(?<kind>[\w-]+) (?=agent|stage|bot))?(?<noun>[\w-]+) (?:(?:then|also|now|always|\w+ly|will|must|should|may|can) ){0,2}/i;
const AGENT = /^(?:(?:sub-?)?agent|stage|skill|bot|assistant)$/;

/** A heading or an opening line whose list says what the agent does. */
export const LISTS_DUTIES = /^(?:your |key |core )?(?:responsibilities|duties):?$|\byou(?: are|'re) responsible for:$/i;

/**
 * What follows the words that give a duty to the agent, as in "you are responsible for" or "the reviewer".
 * With `anyAgent` it may be another agent of the pipeline.
 */
export function dutyIn(clause: string, agent: AgentFile, anyAgent: boolean): string | undefined {
  const subject = SUBJECT.exec(clause);
  if (subject && !namesAgent(subject.groups ?? {}, agent, anyAgent)) return undefined;
  const rest = clause.slice(subject?.[0].length);
  return subject || DUTY.test(rest) ? rest.replace(DUTY, '') : undefined;
}

function namesAgent(
  { kind, noun = '' }: Record<string, string | undefined>,
  agent: AgentFile,
  anyAgent: boolean,
): boolean {
  const word = (kind ?? noun).toLowerCase();
  // The gate may name its person so: "a reviewer merges".
  if (/\b(?:human|person)/.test(word) || agent.humanGate?.toLowerCase().split(/\W+/).includes(word)) return false;
  const names = [agent.role, agent.name?.toLowerCase().split(/[-_ ]/).at(-1)];
  const isOwn = names.some((name) => name && (word === name || basesOf(word, /[eo]r$/).includes(name)));
  return isOwn || AGENT.test(word) || (anyAgent && (word === 'reviewer' || AGENT.test(noun.toLowerCase())));
}

/** What a word may be without its ending: "merging", "commits", "modifies", "shipper". Most are no words. */
function basesOf(word: string, ending: RegExp): string[] {
  const stem = word.replace(ending, '');
  return [stem, `${stem}e`, stem.replace(/(.)\1$/, '$1'), stem.replace(/i$/, 'y')];
}

/** A duty as the orders that it may amount to: "merges the PR" as "merge the PR". */
export function asOrders(duty: string): string[] {
  const verb = /^[\w-]*/.exec(duty)?.[0] ?? '';
  return basesOf(verb, /(?:e?s|ing)$/i).map((base) => base + duty.slice(verb.length));
}
