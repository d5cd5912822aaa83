import { hasHumanGate, listOf, type AgentFile } from '../../model/agent-file';
import type { Flaw } from '../../model/span';
import { entryOf } from '../../model/yaml';
import type { Page } from '../rule';
import { asOrders, dutyIn, LISTS_DUTIES } from './duties';
import { forbidsList, statementsOf, type Statement } from './prose';

interface Act {
  verb: string;
  /** The gate that forbids it to this agent, if one does. */
  gate(agent: AgentFile, isRun: boolean): string | undefined;
  /** At the start of a clause. */
  order: RegExp;
  command: RegExp;
  tool: RegExp;
}

const leftToPerson = (agent: AgentFile, act: RegExp): string | undefined =>
  hasHumanGate(agent) && act.test(agent.humanGate ?? '') ? `its human gate is "${agent.humanGate}"` : undefined;

const ACTS: Act[] = [
  {
    verb: 'merge',
    gate: (agent, isRun) => leftToPerson(agent, /merg/i) ?? (isRun ? 'only a person merges' : undefined),
    order:
      /^(?:auto-?|squash[- ](?:and )?)?merge(?:[.!]?$| (?:it|when|once|if|after|as soon|yourself|automatically|immediately|right|without|into|to)\b| (?:[\w']+ ){0,2}(?:PRs?|pull requests?|branch(?:es)?|changes?|work)\b)|^(?:enable|turn on) auto-?merge/i,
    command: /\b(?:gh pr|glab mr|tea (?:pr|pulls?)) merge\b/,
    tool: /(?:\b|_)merge(?:\b|_)(?!-base)/i,
  },
  {
    verb: 'publish',
    gate: (agent, isRun) =>
      leftToPerson(agent, /publish|go(es)? live/i) ?? (isRun ? 'only a person publishes' : undefined),
    order:
      /^publish(?:[.!]?$| (?:it|them|when|once|if|after|yourself|automatically|immediately|right|without|to)\b| (?:[\w']+ ){0,2}(?:pages?|drafts?|posts?|docs?|documentation|articles?|release|package)\b)(?!.*\bas (?:a )?drafts?\b)|^set (?:\w+ ){0,3}status to \W?publish/i,
    command: /--post_status[= ]["']?publish\b(?<!\blist\b.{0,80})|\bnpm publish\b/,
    tool: /(?:\b|_)publish(?:\b|_)/i,
  },
  {
    verb: 'write',
    gate: ({ gates }) => (gates.includes('read-only') ? 'it has the gate `read-only`' : undefined),
    order:
      /^(?:edit|modify|change|update|patch|fix|rewrite|create|delete|write) (?:(?:the|a|an|any|all|each|those|these|new|source|affected|existing|failing|broken) ){0,3}(?:files?|code|tests?)\b(?! (?:list|names?|paths?|plan|review))|^(?:fix|correct|edit|patch) .{0,60}\b(?:yourself|in place|directly)\b|^(?:write|save) .{0,40}\b(?:to|in|into) (?:disk|a file|`[^` ]*[/.][^` ]*`)|^(?:commit|push) (?:the|your|it|them|all)\b|^apply (?:the|your|any) (?:fix|patch|change)/i,
    command: /\bgit (?:commit|push)\b|\bsed -i\b/,
    tool: /^(?:write|edit|multiedit|notebookedit|patch|editfiles|edit\/\w+)(?:\(|$)|^bash\((?:git (?:commit|push)|sed -i)/i,
  },
];

const NEGATIVE = /\b(?:never|not|no|nor|cannot|forbidden|avoid|instead of|rather than)\b|n't\b/i;
const SOMEONE_ELSE =
  /\b(?:person|people|humans?|maintainers?|users?|owner|they|engine|implementer|author|whether|how to)\b/i;
const CONDITION = /^(?:if|when|once|after|as soon as|unless|before)\b[^,]*,/i;
const LEAD_IN =
  /^(?:(?:and|then|finally|now|also|just|simply|please|always|go ahead and|feel free to|your (?:\w+ )?(?:job|task|step) is to|you (?:may|can|should|must|will|(?:need|have) to|are (?:allowed|free|permitted|expected) to)) ){0,4}/i;

/** Where an agent is told, or given a tool, to do what its gate forbids. */
export function forbiddenInstructions({ front }: Page, agent: AgentFile, isRun: boolean): Flaw[] {
  const denied = new Set(listOf(entryOf(front.data, 'disallowedTools')));
  const permitted = entryOf(entryOf(front.data, 'permission'), 'edit') === 'allow' ? ['edit'] : [];
  const tools = [...(agent.tools ?? []), ...permitted].filter((tool) => !denied.has(tool));
  const toolsKey = ['tools', 'allowed-tools', 'permission'].find((key) => front.keySpanOf([key])) ?? 'tools';
  let statements: Statement[] | undefined;
  return ACTS.flatMap((act) => {
    const gate = act.gate(agent, isRun);
    if (gate === undefined) return [];
    const flaws = (statements ??= statementsOf(agent.body, front.bodyStart))
      .filter((statement) => instructsAct(statement, act, agent))
      .map(({ span }) => ({
        span,
        message: `This tells the agent to ${act.verb}, but ${gate}. Remove the instruction.`,
      }));
    const allowed = tools.filter((tool) => act.tool.test(tool)).map((tool) => `\`${tool}\``);
    if (allowed.length > 0) {
      const message = `This agent is allowed to ${act.verb} (${allowed.join(', ')}), but ${gate}. Take that out of \`${toolsKey}\`.`;
      flaws.push({ span: front.spanOf([toolsKey]), message });
    }
    return flaws;
  });
}

function instructsAct({ text, isCode, under }: Statement, { verb, order, command }: Act, agent: AgentFile): boolean {
  if (forbidsList(under) || text.endsWith('?') || (under.endsWith(':') && isNegatedOrForOthers(under))) return false;
  if (isCode) return command.test(text) && !text.startsWith('#');
  return text
    .replace(/"[^"]*"|“[^“”]*”/g, '""')
    .split(/; | [—–] /)
    .some((part) => {
      // A negation, or a mention of a person, applies to all the clauses after it: "never approve, merge or publish".
      const clauses = part
        .trim()
        .replace(CONDITION, '')
        .split(/[,:] | (?=and |then |you (?:may|can) )/);
      let isDuty = LISTS_DUTIES.test(under);
      for (const clause of clauses.map((words) => words.trim())) {
        const bare = clause.replace(LEAD_IN, '');
        // Another agent may write, but none may merge or publish.
        const duty = dutyIn(bare, agent, verb !== 'write');
        isDuty ||= duty !== undefined;
        if ((isDuty ? [bare, ...asOrders(duty ?? bare)] : [bare]).some((words) => order.test(words))) return true;
        if (isNegatedOrForOthers(clause)) return false;
        if (command.test(clause)) return true;
      }
      return false;
    });
}

function isNegatedOrForOthers(words: string): boolean {
  const main = words.replace(CONDITION, '');
  return NEGATIVE.test(main) || SOMEONE_ELSE.test(main);
}
