/** The valid name that a mistyped one most likely meant, if any is close. */
export function nearest(typed: string, names: readonly string[]): string | undefined {
  const word = typed.slice(0, 40).toLowerCase();
  const [best] = names
    .map((name) => ({ name, cost: distance(word, name) }))
    .filter(
      ({ name, cost }) =>
        cost <= Math.min(3, Math.ceil(name.length / 3)) ||
        (word.length > 2 && (name.startsWith(word) || word.startsWith(name))),
    )
    .sort((one, other) => one.cost - other.cost);
  return best?.name;
}

/** "Did you mean `x`?", or else the whole list. */
export function suggestion(typed: string, names: readonly string[]): string {
  const near = nearest(typed, names);
  return near ? `Did you mean \`${near}\`?` : `Use one of: ${names.join(', ')}.`;
}

function distance(one: string, other: string): number {
  let row = Array.from({ length: other.length + 1 }, (_, index) => index);
  for (const [index, letter] of [...one].entries()) {
    const next = [index + 1];
    for (let at = 0; at < other.length; at++)
      next.push(Math.min((row[at] ?? 0) + Number(letter !== other[at]), (row[at + 1] ?? 0) + 1, (next[at] ?? 0) + 1));
    row = next;
  }
  return row.at(-1) ?? 0;
}
