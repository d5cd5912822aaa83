import { stringify } from 'yaml';
import { specOf, type Run } from './run';

/** The keys of a spec's front matter that are the engine's alone. One that is undefined is only taken out. */
type Stamps = Partial<Record<'request' | 'base' | 'approved', string | readonly string[]>>;

/** Sets these keys in the front matter, whatever the spec's writer put there. */
export function stamp(spec: string, values: Stamps): string {
  const written = new RegExp(
    `^["']?(${Object.keys(values).join('|')})["']?[ \\t]*:.*\\r?\\n([ \\t-].*\\r?\\n)*`,
    'gim',
  );
  return spec.replace(
    /^(\uFEFF?---[ \t]*\r?\n)([^]*?\n)??---/,
    (_, opening: string, head = '') => `${opening}${stringify(values)}${(head as string).replace(written, '')}---`,
  );
}

/** Logs a person's approval of these files, beside those approved before, and stamps it on the spec. */
export async function approve(run: Run, files: readonly string[]): Promise<void> {
  const { state, ports, journal } = run;
  const approved = [...new Set([...(state.approved ?? []), ...files])];
  const spec = await specOf(run);
  const stamped = new Map(spec && [[spec.path, stamp(spec.text, { approved })]]);
  await journal.log({ type: 'approved', files: approved, work: await ports.store.amend(state.work, stamped) });
}
