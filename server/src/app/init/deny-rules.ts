import { join } from 'node:path';
import { parse, type ParseError } from 'jsonc-parser';
import { withMember } from '../../model/json-text';
import { REQUESTERS_FOLDER } from '../../model/layout';
import { PERSONS_COMMANDS } from '../../model/persons-commands';
import { isMapping } from '../../model/yaml';
import { decodeSource, readBytes } from '../../system/read-text';

export const SETTINGS_FILE = '.claude/settings.json';

/** Claude Code's rules for what only a person may run or read. */
export const DENIED = [...PERSONS_COMMANDS.map((command) => `Bash(${command})`), `Read(./${REQUESTERS_FOLDER}/**)`];

/** The rules that a project's settings lack. */
export interface MissingDenyRules {
  rules: string[];
  /** The file with the rules added. Absent where there is no file, or it cannot be read as settings. */
  change?: { path: string; current: string; text: string };
}

export function missingDenyRules(project: string): MissingDenyRules {
  const bytes = readBytes(join(project, SETTINGS_FILE), SETTINGS_FILE);
  const current = bytes && decodeSource(bytes);
  const denied = current === undefined ? undefined : deniedIn(current);
  const rules = DENIED.filter((rule) => !denied?.includes(rule));
  if (current === undefined || !denied || rules.length === 0) return { rules };
  const text = rules.reduce((sofar, rule) => withMember(sofar, ['permissions', 'deny', -1], rule), current);
  return { rules, change: { path: SETTINGS_FILE, current, text } };
}

function deniedIn(text: string): unknown[] | undefined {
  const errors: ParseError[] = [];
  const settings: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors.length > 0 || !isMapping(settings)) return undefined;
  const { permissions = {} } = settings;
  if (!isMapping(permissions)) return undefined;
  const { deny = [] } = permissions;
  return Array.isArray(deny) ? deny : undefined;
}
