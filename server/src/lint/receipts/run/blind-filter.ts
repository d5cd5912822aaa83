import type { Grep, Search } from '../command/stage';
import { matcherOf } from '../pattern/matcher';

/**
 * Why a grep after a pipe would let nothing through, whatever the files held.
 * `labels` are the files that the stage before it opened.
 */
export function blindFilter(filter: Grep, before: Search['first'], labels: readonly string[]): string | undefined {
  const matcher = matcherOf(filter);
  const stopsAll = (lines: readonly string[]): boolean =>
    lines.length > 0 && lines.every((line) => matcher.test(line) === !!filter.invert);
  if (filter.invert && stopsAll(['x', 'Z', '7', '_', ';']))
    return `Its ${filter.tool} -v drops every line. Narrow that pattern.`;
  if (before.kind !== 'grep' || before.prints === 'all-files') return undefined;

  if (before.prints === 'files' || before.prints === 'other-files')
    return stopsAll(labels) || labels.length === 0
      ? 'Only file names go into the pipe, and none could pass. To search the lines, take out -l.'
      : undefined;
  if (before.prints !== 'lines') {
    const counts = ['0', '1', '2', '10'];
    return stopsAll([...counts, ...labels.flatMap((label) => counts.map((count) => `${label}:${count}`))])
      ? 'Only counts go into the pipe, and none could pass. To search the lines, take out -c.'
      : undefined;
  }

  const found = before.invert ? undefined : matcherOf(before).plain;
  const showsNames = before.named ?? (labels.length > 1 || !before.paths.includes(labels[0] ?? ''));
  const names = showsNames ? labels.map((label) => `${label}:`) : [];
  const hasContext = (before.before ?? before.after ?? before.around) !== undefined;
  if (!filter.invert) {
    if (before.invert && !before.whole && !hasContext && !names.some((name) => matcher.test(name)))
      return dropsItself(before, filter)
        ? 'Its -v drops every line that the next grep looks for. Take one out.'
        : undefined;
    return before.onlyMatching && found && stopsAll([...found, ...names, '1:']) && before.letterCase === 'exact'
      ? 'With -o only the matched text goes into the pipe, and it could not pass. Take out -o.'
      : undefined;
  }
  if (stopsAll(names.map((name) => `${name}\0`)))
    return 'Its -v drops every line, since it matches the name of each file. Narrow that pattern.';
  return !before.invert && !hasContext && dropsItself(filter, before)
    ? 'Its -v drops every line that the search before it finds. Narrow that pattern.'
    : undefined;
}

/** Whether `dropper` matches every line that `seeker` does. */
function dropsItself(dropper: Grep, seeker: Grep): boolean {
  if (seeker.letterCase !== 'exact' && dropper.letterCase === 'exact') return false;
  const isSame = dropper.dialect === seeker.dialect && (!dropper.whole || dropper.whole === seeker.whole);
  if (isSame && seeker.patterns.every((pattern) => !pattern.includes('^') && dropper.patterns.includes(pattern)))
    return true;
  const [drops, texts] = [matcherOf(dropper), matcherOf(seeker).plain];
  return !!drops.plain && !dropper.whole && !!texts?.every((text) => drops.test(text));
}
