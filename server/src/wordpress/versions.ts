import { join } from 'node:path';
import { readOptional } from '../adapters/exec/home';

/** A release, and no beta. */
export const VERSION = /^\d+(\.\d+)+$/;

/** `7.0` is as new as `7.0.0`, and a beta counts as its release. */
const comparable = (version: string): string => version.replace(/-.*/, '').replace(/(\.0)+$/, '');

export const isAtLeast = (version: string, least: string): boolean =>
  comparable(version).localeCompare(comparable(least), 'en', { numeric: true }) >= 0;

export const newestOf = (versions: string[]): string | undefined =>
  versions.find((version) => versions.every((other) => isAtLeast(version, other)));

export const versionOfCore = (folder: string): string | undefined =>
  /\$wp_version\s*=\s*['"]([^'"]+)/.exec(readOptional(join(folder, 'wp-includes/version.php')))?.[1];
