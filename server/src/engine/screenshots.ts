import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { isScreenshotOf, screenshotPath } from '../model/layout';
import { suiteOf } from './check-suite';
import { readDraft } from '../model/docs-page';
import { requestOf, subjectOf, type Run } from './run';
import type { Shot } from './site';

/** `screenshot:/screen`, or `screenshot-after-2:/screen` for the state that a check leaves. */
export const ASKED = /^screenshot(?:-after-(\d+))?:\/*(.*)$/is;
export const NOT_TAKEN = 'Not taken: ';
const MOST_SHOTS = 12;

/** A title such as `click #tab; click text=Add; #form`: what to click first, and then what to show. */
function stepsIn(title: string | undefined): Pick<Shot, 'clicks' | 'selector'> {
  const steps = (title ?? '').split(';').map((step) => step.trim());
  const isClick = (step: string): boolean => /^click\s/i.test(step);
  const clicks = steps.filter(isClick).map((step) => step.slice('click'.length).trim());
  return { clicks, selector: steps.filter((step) => step && !isClick(step)).join(';') || undefined };
}

export const digestOf = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');

/**
 * The files of a page: itself, and the screenshots that it asks for, in place of any from before. One that could not be
 * taken stays in the page with the reason as its title, for `delivery` to refuse.
 */
export async function withScreenshots(
  run: Run,
  path: string,
  page: string,
): Promise<[string, string | Buffer | undefined][]> {
  const { site } = run.ports;
  if (!site) return [[path, page]];
  const subject = await subjectOf(run);
  const files = new Map<string, string | Buffer | undefined>(
    subject.changes.flatMap((change) =>
      isScreenshotOf(path, change.path) && !change.before ? [[change.path, undefined]] : [],
    ),
  );
  const checks = subject.request ? (await suiteOf(subject, subject.request)).checks : [];
  const asked = readDraft(page).images.flatMap(({ url, written }) => {
    const [found, item, screen] = ASKED.exec(url) ?? [];
    if (!found || !written) return [];
    const after = checks.find((check) => check.item.number === Number(item))?.path;
    const shot: Shot | string =
      item && !after ? `item ${item} has no check` : { screen: `/${screen}`, ...stepsIn(written.title), after };
    return { url, shot, ...written };
  });
  const shots = asked.flatMap(({ shot }) => (typeof shot === 'string' ? [] : shot)).slice(0, MOST_SHOTS);
  let taken: (Buffer | string)[] = [];
  if (shots.length > 0) {
    const checkout = await subject.checkouts.open('head', subject.head.commit);
    await checkout.reset();
    taken = await site.takeScreenshots(checkout, shots);
  }

  let text = page;
  const escaped = (words: string): string => words.replace(/\s+/g, ' ').replace(/[\\[\]"<>]/g, '\\$&');
  for (const { url, shot, alt, start, end } of asked.toReversed()) {
    const picture =
      typeof shot === 'string'
        ? shot
        : (taken[shots.indexOf(shot)] ?? `a page may have ${MOST_SHOTS} screenshots at most`);
    let target: string;
    if (typeof picture === 'string')
      target = `<${escaped(url)}> "${NOT_TAKEN}${escaped(run.ports.secrets.redact(picture))}"`;
    else {
      const file = screenshotPath(path, digestOf(picture));
      files.set(file, picture);
      target = `${encodeURIComponent(requestOf(run))}/${posix.basename(file)}`;
    }
    text = `${text.slice(0, start)}![${escaped(alt)}](${target})${text.slice(end)}`;
  }
  return [...files.set(path, text)];
}
