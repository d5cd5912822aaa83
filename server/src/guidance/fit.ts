import type { Config } from '../model/config';
import { codeList } from './quote';

/** Fills an agent file's template from the config. A line about something that the project lacks is left out. */
export function fillTemplate(
  template: string,
  { name, config, wordpress }: { name: string; config: Config; wordpress: boolean },
): string {
  const listed = (...items: (string | false | undefined)[]): string | undefined =>
    codeList(items.filter((item) => typeof item === 'string')) || undefined;
  const values: Record<string, string | undefined> = {
    name,
    base: listed(config.base),
    source: listed(...config.source),
    register: listed(...config.additive.register.filter(({ replace }) => !replace).map(({ file }) => file)),
    static: listed(...config.static),
    tests: listed(config.tests !== 'none' && config.tests),
    docs: listed(config.docs.target === 'files' && config.docs.path),
    wordpress: wordpress ? '' : undefined,
  };
  const slot = /\{\{(\w+)\}\}/g;
  return template
    .split(/\r?\n/)
    .filter((line) => [...line.matchAll(slot)].every(([, key = '']) => values[key] !== undefined))
    .map((line) => line.replace(slot, (_, key: string) => values[key] ?? ''))
    .join('\n');
}
