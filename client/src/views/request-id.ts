/** A title as a name that is safe for a file and for a git branch. Empty when it has no letter or digit. */
export function requestId(title: string): string {
  const plain = title.replace(/\p{Script=Latin}/gu, (letter) => letter.normalize('NFD').replace(/\p{M}/gu, ''));
  const words =
    plain
      .toLowerCase()
      .replace(/['’]/g, '')
      .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
  return [...words.join('-')].slice(0, 50).join('').replace(/-$/, '');
}
