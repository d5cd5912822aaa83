import { posix } from 'node:path';
import { wholeWord } from './occurrences';
import type { Manifest } from './manifests';

/** Sphinx's Makefile takes any target, but only its builders work. */
const SPHINX_BUILDER =
  /html$|^(?:clean|help|latex\w*|man|text|epub|json|xml|linkcheck|doctest|coverage|gettext|spelling)$/;
/** Rules that the Makefile writes for itself, as in `$(addprefix test-,$(PARTS)):` or `$(eval …)`. */
const COMPUTES_TARGETS = /\$\((?:eval|addprefix|addsuffix|patsubst)\b|:%=|^\.DEFAULT:/m;

/** Whether it includes a file that is none of these, and that is no list of variables such as `.env`. */
function includesUnknown(text: string, all: readonly Manifest[]): boolean {
  const included = [...text.matchAll(/^-?include +([^#\n]+)/gm)].flatMap(([, files = '']) => files.trim().split(/ +/));
  const isKnown = (file: string): boolean => all.some(({ path }) => posix.basename(path) === posix.basename(file));
  return included.some((file) => !/env|^\.\w+$|\.d\)?$/i.test(file) && !isKnown(file));
}

/** Whether a Makefile may have a target that no rule of it spells out. */
export function mayHaveTarget({ text, scripts }: Manifest, name: string, all: readonly Manifest[]): boolean {
  if (text.includes('SPHINXBUILD') && scripts.includes('%')) return SPHINX_BUILDER.test(name);
  const fitsPattern = (target: string): boolean => {
    const [start = '', end] = target.split('%');
    return end !== undefined && name.startsWith(start) && name.endsWith(end);
  };
  // In `$(TOOLS):`, the targets are a variable's words.
  const isComputed = /^[\w-]*\$[({].*:(?!=)/m.test(text) && (COMPUTES_TARGETS.test(text) || wholeWord(name).test(text));
  return scripts.some(fitsPattern) || isComputed || /\$\(eval\b.*\bcall\b/.test(text) || includesUnknown(text, all);
}
