import { checksFolder, specPath } from '../../model/layout';
import { pathMatcher, policyOf } from '../../model/policy';
import { listedFiles, type ListedFile } from '../../model/spec';
import { rememberByTree } from '../references/remember';
import type { Problem, Rule } from '../rule';
import { fixesFor } from '../spec-file-fixes';

export const nonAdditive: Rule = {
  name: 'non-additive',
  kinds: ['spec'],
  async check(page, { config, code, waived = [] }) {
    const { spec, front } = page;
    if (!spec) return [];
    const problems: Problem[] = [];
    if (spec.blastRadius !== '' && spec.blastRadius !== 'additive') {
      const message = `\`blast_radius\` is \`${spec.blastRadius}\`, and only \`additive\` work may run. Put the work in new files and a registration, or escalate.`;
      const span = front.spanOf(['blast_radius']);
      const fixes = [{ title: 'Set `blast_radius` to `additive`', edits: () => [{ span, text: 'additive' }] }];
      problems.push({ span, severity: 'error', message, fixes });
    }
    const policy = policyOf(config);
    const files = code && (await filesOf(code));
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
          : files && existenceFault(file, files)
        : `\`files.${how}\` lists \`${path}\`, but additive work has only \`new\`, \`register\` and \`edit\` files. Leave it as it is, or escalate.`;
      const fixes = message && files ? fixesFor(file, files.byFoldedPath.get(fold(path)), page, policy) : [];
      if (message) problems.push({ span, severity: 'error', message, fixes });
    }
    return problems;
  },
};

interface ProjectFiles {
  paths: readonly string[];
  byFoldedPath: Map<string, string>;
  isCommit: boolean;
}

const filesOf = rememberByTree(1, async (code): Promise<ProjectFiles> => {
  const paths = await code.list();
  return { paths, byFoldedPath: new Map(paths.map((path) => [fold(path), path])), isCommit: code.commit !== undefined };
});

/** For a `new` file that exists, or another that does not. Case is ignored, as macOS and Windows ignore it. */
function existenceFault(
  { how, path }: ListedFile,
  { paths, byFoldedPath, isCommit }: ProjectFiles,
): string | undefined {
  const existing = byFoldedPath.get(fold(path));
  if (how === 'new') {
    if (existing === undefined) return undefined;
    const hint = isCommit ? '' : ' If the work is already done, set `base` to the commit before it.';
    const found = existing === path ? 'it exists already' : `\`${existing}\` exists, which differs only in letter case`;
    return `\`${path}\` is listed as new, but ${found}. Choose another name, or escalate.${hint}`;
  }
  if (existing === path || paths.some(pathMatcher([path]))) return undefined;
  const advice = existing === undefined ? 'Correct the path, or list it under `new`.' : `Did you mean \`${existing}\`?`;
  return `\`${path}\` is listed under \`${how}\`, but there is no such file. ${advice}`;
}

function fold(path: string): string {
  return path.normalize().toLowerCase();
}
