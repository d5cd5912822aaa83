/** Makes each path in a folder relative. On Windows a runner prints either slash, or escapes its backslashes. */
export function fromFolder(folder: string, text: string): string {
  const spellings = [folder, folder.replaceAll('\\', '/'), folder.replaceAll('\\', '\\\\')];
  const prefixes = spellings.flatMap((spelling) => ['/', '\\\\', '\\'].map((slash) => spelling + slash));
  return prefixes.reduce((rest, prefix) => rest.replaceAll(prefix, ''), text);
}
