import { TextFile } from '../../../system/text-file';
import type { Sed } from '../command/stage';
import { locate } from '../files/places';
import { Void } from '../void';
import type { Output } from './output';
import { isOwnPage, refuseLarge, type Setting } from './setting';

export async function runSed({ paths, ranges }: Sed, setting: Setting, output: Output): Promise<void> {
  let lines: readonly string[] = [];
  let isEnded = true;
  for (const path of paths) {
    const place = locate(setting.roots, path);
    if (isOwnPage(place, setting)) throw new Void(`${path} is this page, whose own text is no hit. Search the code.`);
    refuseLarge(place);
    const bytes = await place.tree.read(place.path);
    if (!bytes) throw new Void(`${path} is no file that sed can read. Name a file.`);
    const file = new TextFile(bytes);
    output.marked ||= file.marked;
    if (bytes.length > 0) isEnded = bytes.at(-1) === 10;
    lines = lines.concat(file.lines);
  }
  const start = (from: number): number => (from === Infinity ? Math.max(lines.length, 1) : from);
  const past = ranges.find(({ from }) => start(from) > lines.length);
  if (past)
    throw new Void(
      `Its range starts at line ${start(past.from)}, but ${paths.join(' ')} has ${lines.length}. Correct the range.`,
    );
  output.unended = !isEnded && ranges.some(({ to }) => to >= lines.length);
  lines.forEach((line, at) => {
    for (const { from, to } of ranges) if (at + 1 >= start(from) && at + 1 <= to) output.print(line);
  });
}
