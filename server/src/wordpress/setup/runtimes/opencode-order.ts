import { dirname, join } from 'node:path';
import { parse } from 'jsonc-parser';
import { globSync } from 'tinyglobby';
import { inHome, readOptional } from '../../../adapters/exec/home';
import { openCodeFolders } from '../../../adapters/runtimes/opencode-settings';
import { parseFrontMatter } from '../../../model/front-matter';
import { isMapping } from '../../../model/yaml';
import { valueAt } from '../settings';

/** One source of OpenCode's settings: a file, or a variable. */
export interface Layer {
  source: string;
  settings: unknown;
}

interface Rule {
  source: string;
  /** The setting, as its owner would look for it. */
  name: string;
  action: unknown;
}

/** By tool, then by pattern. A key keeps the place where it first came, as in OpenCode's own merge. */
type Rules = Map<string, Rule | Map<string, Rule>>;

const entriesOf = (value: unknown): [string, unknown][] => (isMapping(value) ? Object.entries(value) : []);
const upTo = (folder: string, top: string): string[] =>
  folder === top || folder === dirname(folder) ? [folder] : [folder, ...upTo(dirname(folder), top)];

/** All that OpenCode reads when it starts in `site`, weakest first. `planned` has the text of files that are yet to change. */
export function layersOf(site: string, top: string, planned: Map<string, string>, withGlobal: boolean): Layer[] {
  const env = withGlobal ? process.env : {};
  const json = (source: string, text = planned.get(source) ?? readOptional(source)): Layer => ({
    source,
    settings: parse(text.replace(/^\uFEFF/, '')),
  });
  const files = (folder: string): Layer[] => ['json', 'jsonc'].map((end) => json(join(folder, `opencode.${end}`)));
  const agents = (cwd: string): Layer[] =>
    globSync(['{agent,agents}/**/*.md', '{mode,modes}/*.md'], { cwd, dot: true }).map((name) => ({
      source: join(cwd, name),
      settings: {
        agent: { [name.replace(/^\w+\/|\.md$/g, '')]: parseFrontMatter(readOptional(join(cwd, name))).data },
      },
    }));
  const { config } = openCodeFolders();
  const global = withGlobal ? [json(join(config, 'config.json')), ...files(config)] : [];
  const later = [...upTo(site, top), ...(withGlobal ? [inHome()] : [])].map((folder) => join(folder, '.opencode'));
  return [
    ...global,
    ...(env.OPENCODE_CONFIG ? [json(env.OPENCODE_CONFIG)] : []),
    ...upTo(site, top).reverse().flatMap(files),
    ...(withGlobal ? agents(config) : []),
    ...[...new Set([...later, env.OPENCODE_CONFIG_DIR || []].flat())].flatMap((each) => [
      ...files(each),
      ...agents(each),
    ]),
    json('OPENCODE_CONFIG_CONTENT', env.OPENCODE_CONFIG_CONTENT ?? ''),
    json('OPENCODE_PERMISSION', `{ "permission": ${env.OPENCODE_PERMISSION || '{}'} }`),
  ];
}

/** Adds the rules of `tools`, OpenCode's older form of `permission`. Front matter is read as text, so `true` may be a word. */
function addTools(rules: Rules, { source, settings }: Layer, at: string[]): void {
  for (const [tool, isOn] of entriesOf(valueAt(settings, [...at, 'tools']))) {
    const action = String(isOn) === 'true' ? 'allow' : 'deny';
    const name = [...at, 'tools', tool].join('.');
    rules.set(/^(write|patch|multiedit)$/.test(tool) ? 'edit' : tool, { source, name, action });
  }
}

function addPermission(rules: Rules, { source, settings }: Layer, at: string[]): void {
  const given = valueAt(settings, [...at, 'permission']);
  for (const [tool, value] of entriesOf(typeof given === 'string' ? { '*': given } : given)) {
    const name = [...at, 'permission', ...(isMapping(given) ? [tool] : [])].join('.');
    const old = rules.get(tool);
    const table = entriesOf(value).map(([pattern, action]) => [pattern, { source, name, action }] as const);
    rules.set(
      tool,
      isMapping(value) ? new Map([...(old instanceof Map ? old : []), ...table]) : { source, name, action: value },
    );
  }
}

/** The rules for all agents, and each agent's own, which come after them. */
function merge(layers: Layer[]): { shared: Rules; agents: Rules[] } {
  const shared: Rules = new Map();
  for (const add of [addTools, addPermission]) for (const layer of layers) add(shared, layer, []);
  const agents = new Map<string, Rules>();
  const disabled = new Map<string, unknown>();
  for (const kind of ['agent', 'mode']) {
    for (const layer of layers) {
      for (const [name, agent] of entriesOf(valueAt(layer.settings, [kind]))) {
        const rules: Rules = agents.get(name) ?? (new Map() as Rules);
        for (const add of [addTools, addPermission]) add(rules, layer, [kind, name]);
        agents.set(name, rules);
        disabled.set(name, valueAt(agent, ['disable']) ?? disabled.get(name));
      }
    }
  }
  return {
    shared,
    agents: [...agents].flatMap(([name, rules]) => (String(disabled.get(name)) === 'true' ? [] : [rules])),
  };
}

function matches(pattern: string, text: string): boolean {
  const source = pattern
    .replace(/[.+^${}()|[\]\\]/g, '\\$&')
    .replace(/\*+/g, '.*')
    .replaceAll('?', '.');
  return new RegExp(`^${source}$`, 's').test(text);
}

/** The settings that beat ours for a tool, since OpenCode's last matching rule wins. `ours` has our action by pattern. */
export function overriding(layers: Layer[], tool: 'edit' | 'bash', ours: Map<string, unknown>): Rule[] {
  const listed = (rules: Rules): [string, Rule][] =>
    [...rules].flatMap(([name, rule]): [string, Rule][] =>
      matches(name, tool) ? (rule instanceof Map ? [...rule] : [['*', rule]]) : [],
    );
  const { shared, agents } = merge(layers);
  const common = listed(shared);
  const first = common.findIndex(([pattern]) => ours.has(pattern));
  const found = [[], ...agents.map(listed)].flatMap((own) => {
    const rules = [...common.slice(Math.max(first, 0)), ...own];
    if (tool === 'bash') {
      const commands = [...ours.keys()].map((pattern) => pattern.replaceAll('*', ''));
      const deciding = commands.map((command) => rules.findLast(([pattern]) => matches(pattern, command))?.[1]);
      return deciding.flatMap((rule) => (rule?.action === 'allow' ? rule : []));
    }
    // Any path may be one that we closed, so every later opening counts, unless all is closed again after it.
    const closed = rules.findLastIndex(([pattern, { action }]) => pattern === '*' && action === 'deny');
    return rules
      .slice(closed + 1)
      .flatMap(([pattern, rule]) => (rule.action === 'deny' || rule.action === ours.get(pattern) ? [] : rule));
  });
  return [...new Map(found.map((rule) => [rule.source + rule.name, rule])).values()];
}
