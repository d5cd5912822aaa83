import { citationsIn, type Citation } from '../citations/find';
import { distance, locate, type Lines } from '../citations/locate';
import { resolveCitation, type CitedFile } from '../citations/resolve';
import { isUnderAcceptance, isUnderDesign } from '../claims/sections';
import type { Context, Fix, Page, Problem, Rule } from '../rule';

/** Up to this many lines off, a reader still finds the code. */
const NEAR = 5;

function nearest(citation: Citation, { lines }: CitedFile): Lines | undefined {
  const places = citation.quote ? locate(citation.quote, lines) : [];
  return places.sort((one, other) => distance(one, citation) - distance(other, citation))[0];
}

function move(page: Page, { from, to, linesSpan }: Citation, place: Lines): Fix {
  const dash = page.text.slice(linesSpan.start - 2, linesSpan.start) === '#L' ? '-L' : '-';
  const text = from === to || place.from === place.to ? `${place.from}` : `${place.from}${dash}${place.to}`;
  return { title: `Move the citation to line ${place.from}`, edits: () => [{ span: linesSpan, text }] };
}

function repath({ span, linesSpan }: Citation, page: Page, path: string): Fix {
  const mark = /(?::L?|#L)$/.exec(page.text.slice(span.start, linesSpan.start));
  return {
    title: `Cite ${path}`,
    edits: () => (mark ? [{ span: { start: span.start, end: span.start + mark.index }, text: path }] : []),
  };
}

async function checkCitation(citation: Citation, page: Page, context: Context): Promise<Problem[]> {
  const { span, quote } = citation;
  const found = await resolveCitation(citation, context);
  if (!found.ok) {
    if (citation.doubtful && found.cause === 'no-file') return [];
    const place = found.file && nearest(citation, found.file);
    const fixes = place ? [move(page, citation, place)] : found.candidates?.map((path) => repath(citation, page, path));
    return [{ span, severity: 'error', message: found.why, fixes }];
  }
  if (!quote) return [];
  const place = nearest(citation, found);
  if (!place) {
    const message = `\`${quote}\` is nowhere in ${found.path}. Quote the code as it stands, or cite the file that holds it.`;
    return [{ span, severity: 'error', message }];
  }
  const off = distance(place, citation);
  if (off === 0) return [];
  const message = `\`${quote}\` is at line ${place.from} of ${found.path}, not at the cited line. Move the citation there.`;
  return [{ span, severity: off <= NEAR ? 'warning' : 'error', message, fixes: [move(page, citation, place)] }];
}

export const badCitation: Rule = {
  name: 'bad-citation',
  kinds: ['agent', 'spec', 'plan'],
  async check(page, context) {
    if (!context.code) return [];
    const isNew = ({ path }: Citation): boolean =>
      page.spec?.files.new.some((file) => `/${file}`.endsWith(`/${path}`)) ?? false;
    const citations = page.blocks.flatMap((block) =>
      citationsIn(block).filter((citation) => !(isNew(citation) && (isUnderDesign(block) || isUnderAcceptance(block)))),
    );
    const problems: Problem[] = [];
    for (const citation of citations) {
      context.signal?.throwIfAborted();
      problems.push(...(await checkCitation(citation, page, context)));
    }
    return problems;
  },
};
