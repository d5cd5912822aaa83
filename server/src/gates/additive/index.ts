import { posix } from 'node:path';
import { draftPath } from '../../model/layout';
import { covering, policyOf } from '../../model/policy';
import { failed, type Finding } from '../../record/verdict';
import type { Change } from '../../repo/changes';
import { readText } from '../../repo/tree';
import { linesOnlyIn } from './lines';
import { newFileJudge } from './new-file';
import { noveltyOf, type Novelty } from './novelty';
import { isRequestFile } from './own-files';
import { registrationFault } from './registration';
import type { Gate, Subject } from '../../engine/gate';

const OR_ESCALATE = 'If the feature cannot do without it, answer `ESCALATE:` with the reason.';
const ONE_REGISTRATION =
  'This file may gain one statement or list entry that names the new code, and one import for it. Undo the rest.';
const NOT_FILES: Record<string, string> = { '120000': 'a symbolic link', '160000': 'a nested repository' };

type Kind = 'new' | 'register' | 'edit' | 'own';
type Judgement = Kind | Omit<Finding, 'file'>;

/** Every file at the base is unchanged, but for `edit` files and registrations, and the change keeps to its spec. */
export const additiveGate: Gate = async (subject) => {
  const judge = await judgeOf(subject);
  const waived = new Set(subject.waived.map((path) => posix.normalize(path)));
  const findings: Finding[] = [];
  const disclosures: string[] = [];
  const counts = { new: 0, register: 0, edit: 0, own: 0 };
  for (const change of subject.changes) {
    const judgement = waived.has(change.path) ? undefined : await judge(change);
    if (judgement === undefined)
      disclosures.push(`A person waived \`${change.path}\`: its change was not held to the additive rule.`);
    else if (typeof judgement === 'string') counts[judgement]++;
    else findings.push({ ...judgement, file: change.path });
  }
  if (findings.length > 0) return failed(findings);
  const tally = `${counts.new} new, ${counts.register} with a registration, ${counts.edit} edited as the config allows`;
  const evidence = `Files: ${tally}${disclosures.length > 0 ? `, ${disclosures.length} waived` : ''}. Every other file is as at the base.`;
  return { outcome: 'clear', evidence, ...(disclosures.length > 0 && { disclosures }) };
};

async function judgeOf(subject: Subject): Promise<(change: Change) => Promise<Judgement>> {
  const { config, request, base, head, changes } = subject;
  const policy = policyOf(config);
  const always = policyOf(undefined);
  const isFree = (path: string): boolean => policy.refusal(path, 'edit') === undefined;
  const newFileFault = await newFileJudge(subject, isFree);
  const listed = (how: 'new' | 'register' | 'edit'): ((path: string) => boolean) =>
    request ? covering(request.spec.files[how]) : () => true;
  const spec = { new: listed('new'), register: listed('register'), edit: listed('edit') };
  const draft = request && draftPath(config, request.id);
  let novelty: Promise<Novelty> | undefined;
  const refused = (message: string): Judgement => ({ message: `${message} ${OR_ESCALATE}` });
  const byPolicy = (reason: string): Judgement =>
    refused(reason.replace(/[^.]*, or escalate\.$/, ' Undo this change.'));
  const unlisted = (how: string): Judgement => ({
    message: `The spec does not list it under \`files.${how}\`. Undo this change, or answer \`RESCOPE:\` with why the feature needs it.`,
  });

  return async ({ path, before, after }) => {
    const special = NOT_FILES[after?.mode ?? ''];
    if (special)
      return refused(`It is ${special}, which can stand for anything. Undo this change, and use ordinary files.`);
    if (isRequestFile(subject, path) && (path !== draft || config.docs.target === 'wordpress')) {
      const inner = path.replace('.lineclear/', '');
      const reason = always.refusal(inner, 'new');
      return reason ? byPolicy(reason.replace(inner, () => path)) : 'own';
    }
    if (!before) {
      const reason = isFree(path) ? undefined : policy.refusal(path, 'new');
      if (reason) return byPolicy(reason);
      const fault = await newFileFault(path);
      if (fault) return { message: `${fault} If the spec gives this name, answer \`RESCOPE:\`.` };
      if (path === draft) return 'own';
      return spec.new(path) || (spec.edit(path) && isFree(path)) ? 'new' : unlisted('new');
    }
    if (isFree(path) && (path === draft || spec.edit(path))) return 'edit';
    if (path === draft)
      return refused('The draft would overwrite this page, which is no `edit` file. Undo this change.');
    if (isFree(path) && !spec.register(path)) return unlisted('edit');
    if (!after) {
      const moved = changes.find((other) => !other.before && other.after?.object === before.object);
      return refused(`It was ${moved ? `renamed to \`${moved.path}\`` : 'deleted'}. Put it back.`);
    }
    if (before.mode !== after.mode)
      return refused(`Its mode changed from ${before.mode} to ${after.mode}. Change it back.`);
    const reason = policy.refusal(path, 'register');
    if (reason) return byPolicy(reason);
    if (!spec.register(path) && !spec.edit(path)) return unlisted('register');
    const [old, now] = await Promise.all([base.read(path), head.read(path)]);
    if (!old || !now) return refused('It cannot be read. Undo this change.');
    const fault = registrationFault(
      path,
      old,
      now,
      policy.registrations(path),
      await (novelty ??= noveltyIn(subject, isFree)),
    );
    return fault ? { ...fault, message: `${fault.message} ${ONE_REGISTRATION} ${OR_ESCALATE}` } : 'register';
  };
}

async function noveltyIn(subject: Subject, isFree: (path: string) => boolean): Promise<Novelty> {
  const added = [];
  for (const { path, before, after } of subject.changes) {
    if (!after || isRequestFile(subject, path) || (before && !isFree(path) && !subject.waived.includes(path))) continue;
    const text = (await readText(subject.head, path)) ?? '';
    const lines = before && linesOnlyIn(text, (await readText(subject.base, path)) ?? '');
    added.push({ path, isNew: !before, code: lines?.map((line) => line.text).join('\n') ?? text });
  }
  return noveltyOf(added, await subject.base.list());
}
