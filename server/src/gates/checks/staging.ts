import type { Entry } from '../../repo/changes';
import { git } from '../../repo/git';
import { readText } from '../../repo/tree';
import { extensionOf } from '../additive/languages';
import { tokensOf } from '../additive/tokens';
import type { Subject } from '../../engine/gate';
import type { Overlay } from '../../engine/ports';
import { toolsFor } from '../../languages/strictness';
import type { CheckFile, Suite } from './suite';

/** What lies over every checkout in which checks run, so that they run as their writer meant. It is never committed. */
export async function stagingOf({ head, store }: Subject, { folder, files }: Suite): Promise<Overlay> {
  const overlay = new Map<string, string | Entry>();
  for (const { path, text } of files.filter((file) => extensionOf(file.path) === 'sh')) {
    const strict = withFatalAssertions(text.replaceAll('\r\n', '\n'));
    if (strict !== (await head.read(path))?.toString()) overlay.set(path, strict);
  }
  for (const [path, input] of toolsFor(files)) {
    const object = await git(['hash-object', '-w', '--stdin'], { cwd: store.repository.root, input });
    overlay.set(path, { mode: '100755', object });
  }

  const manifest = `${folder}package.json`;
  const types = new Set(files.filter(({ path }) => extensionOf(path) === 'js').map(moduleTypeOf));
  if (types.size === 0 || files.some(({ path }) => path === manifest)) return overlay;
  const project = await readText(head, 'package.json');
  const projectType = project && (/"type"\s*:\s*"module"/.test(project) ? 'module' : 'commonjs');
  // With no type, Node decides file by file. The project's own manifest stays in force where it can, for its `imports`.
  const type = types.size === 1 ? [...types][0] : undefined;
  if (!type || type !== projectType) overlay.set(manifest, JSON.stringify({ type }));
  return overlay;
}

function moduleTypeOf({ text }: CheckFile): 'module' | 'commonjs' {
  const code = tokensOf(text, 'js')
    .flatMap(({ kind, text: word }) => (kind === 'word' || kind === 'mark' ? word : '""'))
    .join(' ');
  if (/(?<!\. )(?<!\S)(import (?![(:])|export (?![(:]))/.test(code)) return 'module';
  return /(?<!\. )(?<!\S)(require [(.]|module \. exports|exports \.|__dirname|__filename)/.test(code)
    ? 'commonjs'
    : 'module';
}

/** `set -e` ignores a command that starts with `!`, and all but the last in `[ a ] && [ b ]`. */
const IGNORED_ASSERTION = /^\s*(! |(\[\[?|test|grep) [^;]*&& +(! )?(\[\[?|test|grep) [^;&]*$)/;

function withFatalAssertions(script: string): string {
  const lines = script.split('\n');
  let heredoc: string | undefined;
  const quoted = new Set(
    tokensOf(script, 'script').flatMap(({ kind, line, lastLine }) =>
      kind === 'string'
        ? Array.from({ length: lastLine - line }, (_, index) => [line + index, line + index + 1]).flat()
        : [],
    ),
  );
  return lines
    .map((line, index) => {
      if (heredoc !== undefined) {
        if (line.trim() === heredoc) heredoc = undefined;
        return line;
      }
      heredoc = /(?<!<)<<-? *['"]?([A-Za-z_]\w*)/.exec(line)?.[1];
      if (!IGNORED_ASSERTION.test(line) || heredoc !== undefined || quoted.has(index + 1)) return line;
      const comment = tokensOf(line, 'script').find(({ kind }) => kind === 'comment');
      const command = line.slice(0, comment?.column).trimEnd();
      const goesOn = /([\\|&;({]|\b(if|elif|while|until|then|do))$/;
      const continues = /([\\|&]|\b(if|elif|while|until))$/.test(lines[index - 1]?.trimEnd() ?? '');
      return goesOn.test(command) || continues ? line : `${command} || false`;
    })
    .join('\n');
}
