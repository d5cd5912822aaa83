import { takesTestCases } from '../../languages/test-cases';
import { checksFolder, specPath } from '../../model/layout';
import { pathMatcher, policyOf, type Refusal } from '../../model/policy';
import { listedFiles, type ListedFile, type Spec } from '../../model/spec';
import { rememberByTree } from '../references/remember';
import type { Page, Problem, Rule } from '../rule';
import { fixesFor } from '../spec-file-fixes';

export const nonAdditive: Rule = {
  name: 'non-additive',
  kinds: ['spec'],
  async check(page, { config, code, waived = [], asksPerson }) {
    const { spec, front } = page;
    if (!spec) return [];
    const problems = spec.isEdit && !asksPerson ? [editProblem(spec, page)] : [];
    const policy = policyOf(config, spec.isEdit && !asksPerson ? spec.approved : []);
    const files = code && (await filesOf(code));
    const { request, isEdit } = spec;
    const isOwn = (path: string): boolean =>
      request !== undefined && (path === specPath(request) || path.startsWith(checksFolder(request)));

    function faultOf(file: ListedFile): string | undefined {
      const { how, path } = file;
      if (how !== 'new' && how !== 'register' && how !== 'edit')
        return `\`files.${how}\` lists \`${path}\`, but a spec has only \`new\`, \`register\` and \`edit\` files. Leave it as it is, or list it under \`edit\` with \`blast_radius: edit\`.`;
      const refusal = policy.refusal(path, how);
      if (!refusal) return files && existenceFault(file, files);
      const isForCases = refusal.opener === 'approval' && takesTestCases(path);
      const isToBeAsked = isEdit && asksPerson && refusal.opener !== undefined;
      if (!isForCases && !isToBeAsked) return describeRefusal(refusal, isEdit);
      return files && (existenceFault(file, files) ?? patternFault(file, files));
    }

    for (const file of listedFiles(front).files) {
      const { path, span } = file;
      const message = waived.includes(path) || isOwn(path) ? undefined : faultOf(file);
      const fixes = message && files ? fixesFor(file, files.byFoldedPath.get(fold(path)), page, policy) : [];
      if (message) problems.push({ span, severity: 'error', message, fixes });
    }
    return problems;
  },
};

function editProblem({ blastRadius, approved }: Spec, { front }: Page): Problem {
  const span = front.spanOf(['blast_radius']);
  const what = `\`blast_radius\` is \`${blastRadius}\`, so the work changes existing code`;
  if (approved) return { span, severity: 'warning', message: `${what}. It is stamped with a person's approval.` };
  const message = `${what}, and needs a person's approval. A run stops to ask for it.`;
  const fixes = [{ title: 'Set `blast_radius` to `additive`', edits: () => [{ span, text: 'additive' }] }];
  return { span, severity: 'error', message, fixes };
}

function describeRefusal({ reason, remedy, opener }: Refusal, isEdit: boolean): string {
  if (opener !== 'approval') return `${reason} ${remedy}, or escalate.`;
  return isEdit
    ? `${reason} No approval of it is stamped on the spec.`
    : `${reason} ${remedy}, or ask to change it: \`blast_radius: edit\`, with the file under \`edit\`.`;
}

/** A person opens files one by one. */
function patternFault({ how, path }: ListedFile, { paths }: ProjectFiles): string | undefined {
  if (how === 'new' || paths.includes(path)) return undefined;
  return `\`${path}\` is a folder or a pattern, and the config does not open it. Name each file that must change.`;
}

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
