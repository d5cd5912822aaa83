import type * as z from 'zod';
import { FORMATS } from '../record/formats';
import { RUNTIME_KINDS } from '../workflows/names';
import { suggestion } from './nearest';
import type { YamlPath } from './yaml';

export interface ConfigIssue {
  path: YamlPath;
  /** Whether the key is at fault, not its value. */
  onKey?: boolean;
  message: string;
}

const MISSING: Record<string, string> = {
  version: 'Add `version: 1`.',
  tests: 'Add the command that runs your tests, or `tests: none`.',
};

const EXPECTED: Record<string, string> = {
  string: 'one piece of text. Put it in quotes if it has `: `, `[` or `{` in it',
  number: 'a number',
  int: 'a whole number',
  boolean: '`true` or `false`',
  array: 'a list, such as `[one, two]`',
};

/** Says what zod found in the user's words. */
export function explainIssue(issue: z.core.$ZodIssue): ConfigIssue[] {
  const { path, input } = issue;
  const name = settingName(path);
  const say = (message: string): ConfigIssue[] => [{ path, message }];
  if (issue.code === 'unrecognized_keys') {
    // The schema gives the valid keys as this issue's message.
    return issue.keys.map((key) => {
      const full = settingName([...path, key]);
      const message = `\`${full}\` is not a setting. ${suggestion(key, issue.message.split(','))}`;
      return { path: [...path, key], onKey: true, message };
    });
  }
  if (issue.code === 'invalid_key')
    return [
      {
        path,
        onKey: true,
        message: `\`${name}\` needs a name of letters, digits, \`.\`, \`_\` and \`-\`, with no \`@\`.`,
      },
    ];
  if (input === undefined || input === null)
    return say(`\`${name}\` is missing. ${MISSING[name] ?? 'Give it a value.'}`);
  if (name === 'version') {
    const newer = typeof input === 'number' && input > FORMATS.config;
    return say(
      newer
        ? `\`version: ${input}\` is newer than this Lineclear reads. Update Lineclear.`
        : '`version` must be the number 1.',
    );
  }
  if (issue.code === 'invalid_union') return say(`\`${name}\` must be one of: ${RUNTIME_KINDS.join(', ')}, command.`);
  if (issue.code === 'invalid_value') {
    const value = typeof input === 'string' ? input : JSON.stringify(input);
    return say(`\`${name}: ${value}\` is not valid. ${suggestion(value, issue.values.map(String))}`);
  }
  if (issue.code === 'invalid_type')
    return say(`\`${name}\` must be ${EXPECTED[issue.expected] ?? '`key: value` pairs'}.`);
  return say(`\`${name}\` ${issue.message}`);
}

function settingName(path: YamlPath): string {
  return path
    .map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`))
    .join('')
    .slice(1);
}
