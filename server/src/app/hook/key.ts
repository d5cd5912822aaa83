/** A short name for some texts: two 32-bit FNV-1a hashes. It spares the hook `node:crypto`, and is not for secrets. */
export function keyOf(...parts: (string | undefined)[]): string {
  const text = parts.join('\0');
  let [forward, backward] = [0x811c9dc5, 0x811c9dc5];
  for (let at = 0; at < text.length; at++) {
    forward = Math.imul(forward ^ text.charCodeAt(at), 0x01000193);
    backward = Math.imul(backward ^ text.charCodeAt(text.length - 1 - at), 0x01000193);
  }
  return [forward, backward].map((hash) => (hash >>> 0).toString(16).padStart(8, '0')).join('');
}
