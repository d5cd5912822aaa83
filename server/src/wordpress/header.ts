import { statSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { readOptional } from '../adapters/exec/home';
import { isAtLeast } from './versions';

/** The header of a plugin or theme. */
export interface Header {
  kind: 'plugins' | 'themes';
  title: string;
  /** A field of it, or else of the readme beside it. */
  field(name: string): string | undefined;
}

const startOf = (file: string): string => readOptional(file).slice(0, 8192);

function fieldIn(text: string, name: string): string | undefined {
  const value = new RegExp(`^\uFEFF?(?:[ \\t]*<\\?php)?[ \\t/*#@]*${name}:(.+)`, 'im').exec(text)?.[1];
  return value?.replace(/(\*\/|\?>).*/, '').trim() || undefined;
}

export function headerIn(folder: string): Header | undefined {
  if (!statSync(folder).isDirectory()) return undefined;
  const files = (...patterns: string[]): string[] =>
    globSync(patterns, { cwd: folder, caseSensitiveMatch: false }).sort();
  for (const file of files('*.php', 'style.css')) {
    const kind = /\.css$/i.test(file) ? 'themes' : 'plugins';
    const text = startOf(join(folder, file));
    const title = fieldIn(text, kind === 'themes' ? 'Theme Name' : 'Plugin Name');
    if (!title) continue;
    const readme = (): string => startOf(join(folder, files('readme.txt')[0] ?? 'readme.txt'));
    return { kind, title, field: (name) => fieldIn(text, name) ?? fieldIn(readme(), name) };
  }
  return undefined;
}

export const versionIn = (header: Header, field: string): string | undefined =>
  /\d+(\.\d+)+/.exec(header.field(field) ?? '')?.[0];

/** What a header asks for and these versions are too old for. A version that is not known yet passes. */
export function unmetVersion(
  header: Header,
  versions: { wordpress?: string; php: string },
): { name: 'WordPress' | 'PHP'; least: string; have: string } | undefined {
  const needs = [
    ['WordPress', versions.wordpress, versionIn(header, 'Requires at least')],
    ['PHP', versions.php, versionIn(header, 'Requires PHP')],
  ] as const;
  return needs.flatMap(([name, have, least]) =>
    have && least && !isAtLeast(have, least) ? { name, least, have } : [],
  )[0];
}
