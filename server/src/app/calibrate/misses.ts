import { posix } from 'node:path';
import { codeList } from '../../guidance/quote';
import { claimsIn } from '../../lint/claims/find';
import type { Page } from '../../lint/rule';
import type { Proposal } from '../../view/proposals';
import type { RealChange } from './real-change';

export interface Miss {
  kind: 'files' | 'registration' | 'hooks' | 'claim' | 'escalation';
  message: string;
  proposal: Proposal;
}

const miss = (kind: Miss['kind'], message: string, text: string): Miss => ({
  kind,
  message,
  proposal: { text, roles: ['scope'], paths: [] },
});

/** Where the scoper's answer, a spec or an escalation, differs from what the maintainer did for `title`. */
export function missesOf(page: Page, real: RealChange, title: string): Miss[] {
  const like = `A feature like "${title}"`;
  if (page.kind === 'spec')
    return [...fileMisses(page, real, like), ...hookMisses(page, real, like), ...claimMisses(page, real)];
  const isAdditive = real.touched.every(({ allowed }) => allowed);
  const files = codeList([...real.added, ...real.touched.map(({ path }) => path)]);
  const message = 'The scoper escalated, and the real change kept to the files that the config opens.';
  return [
    ...(isAdditive ? [miss('escalation', message, `${like} needs no escalation. It was built in ${files}.`)] : []),
    ...(isAdditive ? hookMisses(page, real, like) : []),
    ...claimMisses(page, real),
  ];
}

function fileMisses({ spec }: Page, { added, touched }: RealChange, like: string): Miss[] {
  const { new: planned = [], register = [], edit = [] } = spec?.files ?? {};
  const listed = [...register, ...edit];
  // Nobody could guess a new file's name, so only its place and its kind are compared.
  const placeOf = (path: string): string => posix.join(posix.dirname(path), `*${posix.extname(path)}`);
  const places = [...new Set(added.map(placeOf))].filter((place) => !planned.map(placeOf).includes(place));
  const closed = touched.flatMap(({ path, allowed }) => (allowed ? [] : path));
  return [
    ...places.map((place) => {
      const examples = codeList(added.filter((path) => placeOf(path) === place).slice(0, 3));
      const message = `The real change adds ${examples}, and the spec plans no such file there.`;
      return miss('files', message, `${like} needs a new \`${place}\`, such as ${examples}.`);
    }),
    ...touched
      .filter(({ path, allowed }) => allowed && !listed.includes(path))
      .map(({ path, allowed }) =>
        miss(
          allowed === 'register' ? 'registration' : 'files',
          `The real change ${allowed === 'register' ? 'registers in' : 'edits'} \`${path}\`, and the spec does not list it.`,
          `${like} must list \`${path}\` under \`files.${allowed}\`.`,
        ),
      ),
    ...register
      .filter((path) => !touched.some((file) => file.path === path))
      .map((path) =>
        miss(
          'registration',
          `The spec registers in \`${path}\`, which the real change left alone.`,
          `${like} needs no registration in \`${path}\`.`,
        ),
      ),
    ...(closed.length > 0
      ? [
          miss(
            'escalation',
            `The spec calls the work additive, and the real change touched ${codeList(closed)}, which the config keeps closed.`,
            `${like} had to change ${codeList(closed)}. Show that it can do without, or escalate.`,
          ),
        ]
      : []),
  ];
}

function hookMisses({ text }: Page, { hooks }: RealChange, like: string): Miss[] {
  const words = new Set(text.split(/[^\w/.-]+/).map((word) => word.replace(/\.$/, '')));
  return hooks
    .filter(({ name }) => !words.has(name))
    .map(({ name, firedIn }) => {
      const where = firedIn.length > 0 ? `, fired in ${codeList([...new Set(firedIn)].slice(0, 3))}` : '';
      const message = `The real change listens to \`${name}\`, which the scoper never names.`;
      return miss('hooks', message, `${like} hooks into \`${name}\`${where}.`);
    });
}

const ABOUT_HOOKS = /\b(?:hook|filter|action|extension point|extensible)|apply_filters|do_action/i;
const ABOUT_CHANGING = /\b(?:chang|touch|edit|modif|regist|updat)/i;

/** A receipt can be true and its claim still wrong: the real change is the evidence against it. */
function claimMisses(page: Page, { hooks, touched }: RealChange): Miss[] {
  return claimsIn(page).flatMap(({ block, sentence }) => {
    const claim = page.text.slice(sentence.start, sentence.end).replace(/\s+/g, ' ');
    const places = block.raw.match(/[\w.-]+\/[\w./-]*|[\w-]+\.(?:php|[jt]sx?)\b/g) ?? [];
    const inScope = (path: string): boolean =>
      places.length === 0 || places.some((place) => path.startsWith(place) || path.endsWith(place));
    const hook = hooks.find(
      ({ name, firedIn }) => ABOUT_HOOKS.test(claim) && !block.raw.includes(name) && firedIn.some(inScope),
    );
    const file = touched.find(({ path }) => ABOUT_CHANGING.test(claim) && claim.includes(posix.basename(path)));
    const fact = hook
      ? `listens to \`${hook.name}\`, fired in \`${hook.firedIn[0]}\``
      : file && `changes \`${file.path}\``;
    if (!fact) return [];
    const message = `The scoper claims "${claim}", and the real change ${fact}.`;
    return [miss('claim', message, `Do not claim "${claim}": a feature that was built by hand ${fact}.`)];
  });
}
