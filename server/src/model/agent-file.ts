import { ROLES, type Role } from '../workflows/names';
import { parseFrontMatter } from './front-matter';
import { entryOf, isMapping } from './yaml';

export interface AgentFile {
  path: string;
  /** Its `name`, else the one that its path gives it. */
  name: string;
  model?: string;
  pipeline?: string;
  /** The stage's name without its number, in lower case. A hand-written pipeline may use any. */
  stage?: string;
  /** The stage, when it is one of ours. */
  role?: Role;
  order?: number;
  /** As written, `none` included. Undefined when missing or empty. */
  humanGate?: string;
  gates: string[];
  /** Undefined when the file does not limit them. */
  tools?: string[];
  body: string;
}

const AGENT_PATH =
  /(^|\/)(\.claude\/agents\/.+\.md|\.(claude|opencode|github|agents)\/skills?\/.+\/SKILL\.md|\.opencode\/agents?\/.+\.md|\.github\/(agents|chatmodes)\/[^/]+\.md)$/i;

/** Claude Code's agents and skills, and OpenCode's and Copilot's. */
export function isAgentPath(path: string): boolean {
  return AGENT_PATH.test(path);
}

/** Never throws: what cannot be read is left out, and the `format` rule says why. */
export function parseAgentFile(path: string, text: string, front = parseFrontMatter(text)): AgentFile {
  const metadata = entryOf(front.data, 'metadata');
  const [, order, stage] = /^(\d+(?:\.\d+)?)?[\s._:–—-]*(.*)$/s.exec(textOf(entryOf(metadata, 'stage')) ?? '') ?? [];
  const stageName = stage?.toLowerCase() || order;
  const tools = entryOf(front.data, 'tools') ?? entryOf(front.data, 'allowed-tools');
  return {
    path,
    name: textOf(entryOf(front.data, 'name')) ?? nameFromPath(path),
    model: textOf(entryOf(front.data, 'model')),
    pipeline: textOf(entryOf(metadata, 'pipeline')),
    stage: stageName,
    role: ROLES.find((role) => role === stageName),
    order: order === undefined ? undefined : Number(order),
    humanGate: textOf(entryOf(metadata, 'human_gate')),
    gates: listOf(entryOf(metadata, 'gates'))
      .map((gate) => gate.toLowerCase())
      .filter((gate) => !/^(none|null|~)$/.test(gate)),
    tools: tools === undefined ? undefined : listOf(tools),
    body: text.slice(front.bodyStart),
  };
}

/** Whether a person decides anything at this stage. */
export function hasHumanGate({ humanGate }: AgentFile): boolean {
  return !/^(none(?: needed| required| ?[(:;,.—–-].*)?|no|nobody|no ?one|false|off|n\/?a|todo|tbd|[^\p{L}]*)\.?$/isu.test(
    humanGate ?? '',
  );
}

function nameFromPath(path: string): string {
  return path.replace(/(\/SKILL|\.agent)?\.md$/i, '').replace(/^.*\//, '');
}

function textOf(value: unknown): string | undefined {
  const text = Array.isArray(value) ? value.map(textOf).filter(Boolean).join('; ') : value;
  return typeof text === 'string' && !/^(~|null|)$/i.test(text.trim()) ? text.trim() : undefined;
}

/** A list, one comma-separated string, or OpenCode's map of names to true or false. */
export function listOf(value: unknown): string[] {
  if (isMapping(value)) return Object.keys(value).filter((name) => String(value[name]).toLowerCase() === 'true');
  if (Array.isArray(value)) return value.flatMap(listOf);
  if (typeof value !== 'string') return [];
  return (value.match(/(?:\([^()]*\)|[^,\n])+/g) ?? []).map((entry) => entry.trim()).filter(Boolean);
}
