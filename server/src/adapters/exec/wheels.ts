import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Environment } from './boundary';

/**
 * pip asks its index on every install, whatever it has cached. So after the download, this line keeps each package
 * of the checkout's virtualenv as a wheel. It fails nothing: an install that lacks a package says so itself.
 */
export const KEEP_WHEELS = `
for marker in */pyvenv.cfg .*/pyvenv.cfg; do
  [ -f "$marker" ] || continue
  python=$(dirname "$marker")/bin/python
  keep() { "$python" -m pip wheel -q --no-deps -w "$LINECLEAR_WHEELS" "$@"; }
  packages="$("$python" -m pip freeze --local | grep '^[^#-].*==' || true) setuptools wheel"
  keep $packages || for package in $packages; do keep "$package" || true; done
done`;

/** Has pip take packages from `folder`, and pass over an index that asks for a password. */
export function wheelVariables(folder: string): Environment {
  const links = `${pathToFileURL(folder).href} ${process.env.PIP_FIND_LINKS ?? ''}`.trim();
  return { LINECLEAR_WHEELS: folder, PIP_NO_INPUT: '1', ...(existsSync(folder) && { PIP_FIND_LINKS: links }) };
}
