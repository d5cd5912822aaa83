import fc from 'fast-check';

const MARKS = [
  ...' \t\n\r\0`\'"\\|*_-#>:;,.=/()[]{}<&@$%?!+~^1a→é😀\u2028\ud800',
  ...['\n\n', '  ', '\r\n', '\n- ', '\n> ', '```', '\n---\n', '\x1b[0m', '1e999', '-1', 'null', '__proto__', '<!--'],
];

const tokensOf = (text) => text.match(/\w+|[^]/gu) ?? [];
const place = fc.noBias(fc.nat(2 ** 30));
const oneOf = (list) => place.map((index) => list[index % list.length]);

/** A real input, with a few stretches cut, doubled, or replaced by a mark or by a stretch of another. */
export function mutated(seeds) {
  const stretch = fc.tuple(oneOf(seeds), place, fc.nat(12)).map(([seed, at, length]) => {
    const tokens = tokensOf(seed);
    return tokens.slice(at % tokens.length, (at % tokens.length) + length).join('');
  });
  const edit = fc.tuple(place, fc.nat(3), fc.oneof(oneOf(MARKS), stretch, oneOf(seeds)));
  return fc.tuple(oneOf(seeds), fc.array(edit, { maxLength: 4 })).map(([seed, edits]) => {
    const tokens = tokensOf(seed);
    for (const [at, cut, added] of edits) tokens.splice(at % (tokens.length + 1), cut, added);
    return tokens.join('');
  });
}

const CLOSERS = { '(': ')', '[': ']', '{': '}', '<': '>' };

/**
 * A real input, cut around a stretch that is to be repeated: `[before, stretch, between, second stretch, after]`.
 * The second is for nesting, and for work that is done on each of one thing for each of another.
 */
export function pumps(seeds) {
  const length = fc.noBias(fc.constantFrom(1, 1, 1, 2, 2, 3, 4, 6, 9, 14, 25, 60));
  const stretch = fc.tuple(place, length, fc.noBias(fc.option(oneOf(MARKS), { freq: 2 })));
  const shape = fc.noBias(fc.constantFrom('rest', 'rest', 'rest', 'stray', 'cut', 'lines', 'all', 'two', 'nested'));
  return fc.tuple(oneOf(seeds), stretch, stretch, shape, oneOf(MARKS)).map(([seed, first, second, form, stray]) => {
    const split = (tokens, [at, count, mark]) => {
      const start = at % (tokens.length + 1);
      const end = mark === null || count > 2 ? start + count : start;
      return [
        tokens.slice(0, start).join(''),
        end > start ? tokens.slice(start, end).join('') : mark,
        tokens.slice(end),
      ];
    };
    if (form === 'all') return ['', seed + stray, '', '', ''];
    const [before, pump, rest] = split(form === 'lines' ? seed.split(/(?<=\n)/) : tokensOf(seed), first);
    if (form === 'two') {
      const [between, other, after] = split(rest, second);
      return [before, pump, between, other, after.join('')];
    }
    if (form === 'nested') {
      const closing = [...pump].reverse().flatMap((character) => CLOSERS[character] ?? []);
      return [before, pump, '', closing.join(''), rest.join('')];
    }
    return [before, pump, '', '', form === 'cut' ? stray : (form === 'stray' ? stray : '') + rest.join('')];
  });
}

/** About `size` characters longer. A stretch's first number counts up, so that no cache hides the work. */
export function pumped([before, first, between, second, after], size) {
  const times = Math.ceil(size / (first.length + second.length || 1));
  const repeat = (stretch) =>
    /\D\d/.test(stretch)
      ? Array.from({ length: times }, (_, index) => stretch.replace(/\d+/, String(1000 + index))).join('')
      : stretch.repeat(times);
  return before + repeat(first) + between + repeat(second) + after;
}
