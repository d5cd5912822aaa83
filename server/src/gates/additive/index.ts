import { posix } from 'node:path';
import type { Gate, Subject } from '../../engine/gate';
import { takesTestCases } from '../../languages/test-cases';
import { draftPath, hasDocsSite } from '../../model/layout';
import { pathMatcher, policyOf, protectedAs } from '../../model/policy';
import { failed, type Finding } from '../../record/verdict';
import type { Change } from '../../repo/changes';
import { readText } from '../../repo/tree';
import { encodingFault } from './encoding';
import type { Fault } from './layout';
import { lineDiff } from '../line-diff';
import { newFileChecker } from './new-file';
import { newSymbolsOf, type NewSymbols } from './new-symbols';
import { isRequestFile } from '../request-files';
import { registrationFault } from './registration';
import { testCaseFault } from './test-cases';

const ONE_REGISTRATION =
  'This file may gain one statement or list entry that names the new code, and one import for it.';
const WHOLE_CASES =
  'Unless a person approves an edit of it, this file may only gain whole test cases, with their imports and helpers.';
const NOT_FILES: Record<string, string> = { '120000': 'a symbolic link', '160000': 'a nested repository' };

/** How a change is allowed. `own` is for the request's spec, checks and draft page. */
type Allowed = 'new' | 'register' | 'edit' | 'cases' | 'own';

/** Every file at the base is unchanged, but for `edit` files and registrations, and the change keeps to its spec. */
export const additiveGate: Gate = async (subject) => {
  const classify = await classifierOf(subject);
  const waived = new Set(subject.waived.map((path) => posix.normalize(path)));
  const findings: Finding[] = [];
  const disclosures: string[] = [];
  const approved: string[] = [];
  const counts = { new: 0, register: 0, edit: 0, cases: 0, own: 0 };
  for (const change of subject.changes) {
    const result = waived.has(change.path) ? undefined : await classify(change);
    if (result === undefined)
      disclosures.push(`A person waived \`${change.path}\`: its change was not held to the additive rule.`);
    else if (result === 'edit' && subject.approved?.includes(change.path)) approved.push(`\`${change.path}\``);
    else if (typeof result === 'string') counts[result]++;
    else
      findings.push({
        message: result.message,
        file: change.path,
        line: result.line ?? (await firstChangedLine(subject, change)),
      });
  }
  if (findings.length > 0) return failed(findings);
  const tally = [
    `${counts.new} new, ${counts.register} with a registration, ${counts.edit} edited as the config allows`,
    ...(counts.cases > 0 ? [`${counts.cases} with new test cases`] : []),
    ...(approved.length > 0 ? [`${approved.length} edited with a person's approval`] : []),
    ...(disclosures.length > 0 ? [`${disclosures.length} waived`] : []),
  ];
  const evidence = `Files: ${tally.join(', ')}. Every other file is as at the base.`;
  if (approved.length > 0) disclosures.push(`A person approved an edit of existing code: ${approved.join(', ')}.`);
  return { outcome: 'clear', evidence, ...(disclosures.length > 0 && { disclosures }) };
};

async function classifierOf(subject: Subject): Promise<(change: Change) => Promise<Allowed | Fault>> {
  const { config, request, base, head, changes } = subject;
  const policy = policyOf(config, subject.approved);
  const mayEdit = (path: string): boolean => policy.refusal(path, 'edit') === undefined;
  const newFileFault = await newFileChecker(subject, mayEdit);
  const isListed = (path: string, how: 'new' | 'register' | 'edit'): boolean =>
    !request || pathMatcher(request.spec.files[how])(path);
  const unlisted = (how: string): Fault => ({ message: `The spec does not list it under \`files.${how}\`.` });
  const draft = request && draftPath(config, request.id);
  let newSymbols: Promise<NewSymbols> | undefined;

  async function classifyNew(path: string): Promise<Allowed | Fault> {
    const message = (!mayEdit(path) && policy.refusal(path, 'new')?.reason) || (await newFileFault(path));
    if (message) return { message };
    if (path === draft) return 'own';
    return isListed(path, 'new') || (isListed(path, 'edit') && mayEdit(path)) ? 'new' : unlisted('new');
  }

  async function classifyEdit(path: string): Promise<Allowed | Fault> {
    const [old, now] = await Promise.all([base.read(path), head.read(path)]);
    return (old && now && encodingFault(old, now)) ?? 'edit';
  }

  async function classifyRegistration(path: string): Promise<Allowed | Fault> {
    const refusal = policy.refusal(path, 'register');
    if (refusal) return { message: refusal.reason };
    if (!isListed(path, 'register') && !isListed(path, 'edit')) return unlisted('register');
    const [old, now] = await Promise.all([base.read(path), head.read(path)]);
    if (!old || !now) return { message: 'It cannot be read.' };
    newSymbols ??= newSymbolsIn(subject, mayEdit);
    const fault = await registrationFault(path, old, now, policy.registrations(path), await newSymbols);
    return fault ? { ...fault, message: `${fault.message} ${ONE_REGISTRATION}` } : 'register';
  }

  async function classifyTestCases(path: string): Promise<Allowed | Fault> {
    const [old, now] = await Promise.all([base.read(path), head.read(path)]);
    if (!old || !now) return { message: 'It cannot be read.' };
    const fault = await testCaseFault(path, old, now);
    if (fault && policy.registrations(path).length > 0) return classifyRegistration(path);
    if (fault) return { ...fault, message: `${fault.message} ${WHOLE_CASES}` };
    return isListed(path, 'edit') || isListed(path, 'register') ? 'cases' : unlisted('edit');
  }

  return async ({ path, before, after }) => {
    const special = NOT_FILES[after?.mode ?? ''];
    if (special) return { message: `It is ${special}, which can stand for anything. Use ordinary files.` };
    if (isRequestFile(subject, path) && (path !== draft || hasDocsSite(config))) {
      const what = protectedAs(path.replace('.lineclear/', ''));
      return what ? { message: `\`${path}\` is always protected (${what}).` } : 'own';
    }
    if (!before) return classifyNew(path);
    if (mayEdit(path) && (path === draft || isListed(path, 'edit'))) return classifyEdit(path);
    if (path === draft) return { message: 'The draft would overwrite this page, which is not in `additive.edit`.' };
    if (mayEdit(path) && !isListed(path, 'register')) return unlisted('edit');
    if (!after) {
      const moved = changes.find((other) => !other.before && other.after?.object === before.object);
      return { message: `It was ${moved ? `renamed to \`${moved.path}\`` : 'deleted'}, and must stay.` };
    }
    if (before.mode !== after.mode) return { message: `Its mode changed from ${before.mode} to ${after.mode}.` };
    const isOpenToCases = takesTestCases(path) && policy.refusal(path, 'edit')?.opener === 'approval';
    return isOpenToCases ? classifyTestCases(path) : classifyRegistration(path);
  };
}

/** A finding on a new or deleted file, or on a mode, is about no line. */
async function firstChangedLine({ base, head }: Subject, { path }: Change): Promise<number | undefined> {
  const [old, now] = await Promise.all([readText(base, path), readText(head, path)]);
  if (old === undefined || now === undefined || old === now || now.includes('\0')) return undefined;
  const oldLines = old.split('\n');
  const lines = now.split('\n');
  return lines.findIndex((line, index) => line !== oldLines[index]) + 1 || lines.length;
}

async function newSymbolsIn(subject: Subject, mayEdit: (path: string) => boolean): Promise<NewSymbols> {
  const added = [];
  for (const { path, before, after } of subject.changes) {
    if (!after || isRequestFile(subject, path) || (before && !mayEdit(path) && !subject.waived.includes(path)))
      continue;
    const text = (await readText(subject.head, path)) ?? '';
    const lines = before && lineDiff((await readText(subject.base, path)) ?? '', text).added;
    added.push({ path, isNew: !before, code: lines?.map((line) => line.text).join('\n') ?? text });
  }
  return newSymbolsOf(added, await subject.base.list());
}
