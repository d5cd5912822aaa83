import { isatty } from 'node:tty';
import { stripVTControlCharacters, styleText } from 'node:util';

/** Strips control codes, so that an agent's text cannot move the cursor, recolour the screen or set the window's title. */
export function withoutControlCodes(text: string): string {
  return stripVTControlCharacters(text).replace(/(?![\n\t])\p{Cc}/gu, '');
}

export function paint(stream: NodeJS.WriteStream, style: Parameters<typeof styleText>[0], text: string): string {
  return stream.isTTY && stream.hasColors() ? styleText(style, text) : text;
}

export function indent(text: string, by: number): string {
  return text.replace(/^(?=.)/gm, ' '.repeat(by));
}

/** Columns as wide as their widest cell. */
export function table(rows: string[][]): string {
  const widths =
    rows[0]?.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0)) ?? [];
  return withoutControlCodes(
    rows
      .map((row) =>
        row
          .map((text, column) => text.padEnd(widths[column] ?? 0))
          .join('  ')
          .trimEnd(),
      )
      .join('\n'),
  );
}

/** Whether a person is there to answer. A stream's `isTTY` is undefined on a pipe, whatever its type says. */
export const canAsk = (): boolean => isatty(0) && isatty(1);
