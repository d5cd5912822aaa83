import { checksFolder, specPath } from '../../model/layout';
import { pathMatcher, policyOf } from '../../model/policy';
import { listedFiles, type ListedFile } from '../../model/spec';
import type { Tree } from '../../repo/tree';
import type { Problem, Rule } from '../rule';

export const nonAdditive: Rule = {
  name: 'non-additive',
  kinds: ['spec'],
  async check({ spec, front }, { config, code, waived = [] }) {
    if (!spec) return [];
    const problems: Problem[] = [];
    if (spec.blastRadius !== '' && spec.blastRadius !== 'additive') {
      const message = `\`blast_radius\` is \`${spec.blastRadius}\`, and only \`additive\` work may run. Put the work in new files and a registration, or escalate.`;
      problems.push({ span: front.spanOf(['blast_radius']), severity: 'error', message });
    }
    const policy = policyOf(config);
    const misplaced = code && (await existence(code));
    const { request } = spec;
    const isOwn = (path: string): boolean =>
      request !== undefined && (path === specPath(request) || path.startsWith(checksFolder(request)));

    for (const file of listedFiles(front).files) {
      const { how, path, span } = file;
      if (waived.includes(path) || isOwn(path)) continue;
      const isKnown = how === 'new' || how === 'register' || how === 'edit';
      const refusal = isKnown ? policy.refusal(path, how) : undefined;
      const message = isKnown
        ? refusal
          ? `${refusal.reason} ${refusal.remedy}, or escalate.`
          : misplaced?.(file)
        : `\`files.${how}\` lists \`${path}\`, but additive work has only \`new\`, \`register\` and \`edit\` files. Leave it as it is, or escalate.`;
      if (message) problems.push({ span, severity: 'error', message });
    }
    return problems;
  },
};

const foldedPaths = new WeakMap<Tree, Map<string, string>>();

/** Says why a file is listed on the wrong side of existing. Case is ignored as macOS and Windows ignore it. */
async function existence(code: Tree): Promise<(file: ListedFile) => string | undefined> {
  const paths = await code.list();
  const folded = foldedPaths.get(code) ?? new Map(paths.map((path) => [fold(path), path]));
  foldedPaths.set(code, folded);
  return ({ how, path }) => {
    const twin = folded.get(fold(path));
    if (how === 'new') {
      if (twin === undefined) return undefined;
      const hint = code.commit ? '' : ' If the work is already done, set `base` to the commit before it.';
      const found = twin === path ? 'it exists already' : `\`${twin}\` exists, which differs only in letter case`;
      return `\`${path}\` is listed as new, but ${found}. Choose another name, or escalate.${hint}`;
    }
    if (twin === path || paths.some(pathMatcher([path]))) return undefined;
    const advice = twin === undefined ? 'Correct the path, or list it under `new`.' : `Did you mean \`${twin}\`?`;
    return `\`${path}\` is listed under \`${how}\`, but there is no such file. ${advice}`;
  };
}

function fold(path: string): string {
  return path.normalize().toLowerCase();
}
