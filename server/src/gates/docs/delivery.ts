import { draftPath, hasDocsSite } from '../../model/layout';
import { RECORD_FILES } from '../../record/files';
import { saveScreenshots } from '../../view/screenshots';
import { describeFinding, failed, type Finding, type Verdict } from '../../record/verdict';
import { readText } from '../../repo/tree';
import { findImage, isRecompressed } from './images';
import { digestOf } from '../../engine/screenshots';
import type { Gate, Subject } from '../../engine/gate';
import type { Run } from '../../engine/run';
import type { DocsPage, FetchedDraft } from '../../engine/site';
import { readDraft } from '../../model/docs-page';
import { buildsRequest } from '../../workflows';

interface Reading {
  verdict: Verdict;
  /** Only when it is sound. */
  page?: DocsPage;
}

/** The page as the commit holds it, whatever its writer said. */
async function readPage({ config, head, request }: Subject): Promise<Reading> {
  if (config.docs.target === 'none') return { verdict: { outcome: 'not-applicable', cause: 'no-docs' } };
  const file = request && draftPath(config, request.id);
  if (!request || file === undefined) return { verdict: { outcome: 'not-applicable', cause: 'no-spec' } };
  const refuse = (findings: Finding[]): Reading => ({
    verdict: failed(findings.map((finding) => ({ ...finding, file }))),
  });
  const text = await readText(head, file);
  if (text === undefined) return refuse([{ message: 'The draft page is missing. Write it.' }]);

  const { faults, images: shown, words, title, markdown, slug = request.id, htmlLines } = readDraft(text);
  const images = [];
  for (const image of shown) {
    const found = await findImage(head, file, image);
    if (typeof found === 'string') faults.push({ line: image.line, message: found });
    else images.push(found);
  }
  if (hasDocsSite(config)) {
    const message = 'The docs site would show this HTML as text. Use Markdown, or put it in backticks.';
    faults.push(...[...new Set(htmlLines)].map((line) => ({ line, message })));
  }
  if (faults.length > 0) return refuse(faults);
  const evidence = `${file} has a title and ${words} words, with no placeholder or missing image.`;
  return { verdict: { outcome: 'clear', evidence }, page: { request: request.id, slug, title, markdown, images } };
}

/** The draft page is whole, holds no placeholder, and shows only images that load. */
export const deliveryGate: Gate = async (subject) => (await readPage(subject)).verdict;

/** How a draft that was fetched again differs from the page, which holds no placeholder. */
function differences({ title, images }: DocsPage, draft: FetchedDraft): string[] {
  const plain = (text: string): string => text.replace(/\s+/g, '');
  return [
    draft.status !== 'draft' && `has the status \`${draft.status}\`, and must be a draft`,
    plain(draft.title) !== plain(title) && `has the title "${draft.title}"`,
    plain(draft.text) !== plain(draft.sentText) && 'does not hold the text that was sent: the site cut or changed it',
    draft.images.length !== images.length && `shows ${draft.images.length} images, and the page has ${images.length}`,
    ...images.map(({ path, bytes }, at) => {
      const { url, bytes: served } = draft.images[at] ?? {};
      return (
        url !== undefined &&
        !(served && (served.equals(bytes) || isRecompressed(bytes, served))) &&
        `shows ${url}, which ${served ? `is not ${path}` : 'does not load'}`
      );
    }),
  ].filter((line) => line !== false);
}

async function deliver(
  run: Run,
  subject: Subject,
  { verdict, page }: Reading,
): Promise<{ verdict: Verdict; draft?: FetchedDraft }> {
  const { docs, secrets } = run.ports;
  if (!docs || !page || verdict.outcome !== 'clear') return { verdict };
  if (!buildsRequest(run.state)) {
    return {
      verdict: {
        ...verdict,
        disclosures: ['`prove` sends nothing to the docs site, so only the page in the commit was judged.'],
      },
    };
  }
  const file = draftPath(subject.config, page.request) ?? '';
  const leaks = await secrets.find(`${page.title}\n${page.markdown}`, file);
  if (leaks.length > 0)
    return { verdict: failed(leaks.map(({ what }) => ({ file, message: `The page holds ${what}. Take it out.` }))) };

  const draft = await docs.deliver(page, run.state.started.project);
  const wrong = differences(page, draft);
  if (wrong.length > 0)
    return { draft, verdict: failed(wrong.map((what) => ({ file, message: `The draft at ${draft.url} ${what}.` }))) };
  const disclosures = page.images.flatMap(({ path, bytes }, at) =>
    draft.images[at]?.bytes?.equals(bytes)
      ? []
      : `The docs site recompressed ${path}, so only its width and height were compared.`,
  );
  if (draft.live) {
    await run.journal.save(RECORD_FILES.docsDiff, `${draft.live.diff}\n`);
    disclosures.push(
      `${draft.live.url} is live, and was not changed. The draft is a proposal for it, and \`${RECORD_FILES.docsDiff}\` in the run's record shows the difference.`,
    );
  }
  const pictures =
    ['no image', 'its image, which loads and is the one sent'][page.images.length] ??
    `its ${page.images.length} images, which load and are the ones sent`;
  const evidence = `Fetched again, ${draft.url} is a draft, whole, with no placeholder and ${pictures}.`;
  return { draft, verdict: { outcome: 'clear', evidence, disclosures } };
}

/** The gate in a run: it also delivers the page to a docs site, and leaves its result in the record for programs to read. */
export async function judgeDelivery(run: Run, subject: Subject): Promise<Verdict> {
  const reading = await readPage(subject);
  if (reading.verdict.outcome === 'not-applicable') return reading.verdict;
  const save = (findings: string[], draft?: FetchedDraft): Promise<void> => {
    const result = {
      ok: findings.length === 0,
      target: subject.config.docs.target,
      commit: subject.head.commit,
      page: draftPath(subject.config, subject.request?.id ?? ''),
      images: (reading.page?.images ?? []).map(({ path, bytes }, at) => ({
        path,
        sha256: digestOf(bytes),
        url: draft?.images[at]?.url,
      })),
      draft: draft ? { id: draft.id, url: draft.url, status: draft.status, live: draft.live?.url ?? null } : null,
      findings: findings.map((line) => run.ports.secrets.redact(line)),
    };
    return run.journal.save(RECORD_FILES.delivery, `${JSON.stringify(result, null, 2)}\n`);
  };
  const { markdown = '', images = [] } = reading.page ?? {};
  const alts = readDraft(markdown).images.map(({ written }) => run.ports.secrets.redact(written?.alt ?? ''));
  await saveScreenshots(
    run.record,
    images.map((image, at) => ({ ...image, alt: alts[at] ?? '' })),
  );
  // Whatever ends the gate early, no earlier `ok` is left standing.
  await save(['The delivery did not finish.']);
  const { verdict, draft } = await deliver(run, subject, reading);
  await save(verdict.outcome === 'failed' ? verdict.findings.map(describeFinding) : [], draft);
  return verdict;
}
