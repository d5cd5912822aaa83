import { posix } from 'node:path';
import type { FoundSecret } from '../../engine/ports';
import { LANGUAGES, languageOf } from '../../languages';
import { changesBetween, type Change } from '../../repo/changes';
import { filtersOf, readSmudged } from '../../repo/filters';
import { gitBytes } from '../../repo/git';
import type { Repository } from '../../repo/location';
import { decodeSource } from '../../system/read-text';
import type { SecretSpan } from '../secrets/spans';
import { filteredFiles, type FilteredFile } from './filters';

/** A shorter line or value would be met by chance in ordinary text. */
const SHORTEST = 8;
/** The same, for stopping a run over it. A value with letters and digits, and no space, may be shorter. */
const SHORTEST_BLOCKED = 20;
const LARGEST_FILE_BYTES = 1_000_000;
/** What follows the name in `KEY=value`, `key: "value",` or `define('KEY', 'value');`. */
const VALUE = /(?:[=:]|=>|["'],)\s*(["']?)([^"'=>\s].*?)\1[\s,;)]*$/;
/** A word with letters and digits, such as `sk9x-71ab`. */
const KEY_LIKE = /^(?=\S*\d)(?=\S*[a-z])\S+$/i;

/**
 * The text that the user's filters keep out of commits: the lines and values of encrypted files.
 * It is masked in all that a run records or publishes, and a change may not copy it to a plain file.
 */
export class ClearText {
  /** Each piece of text, by its first characters. */
  private readonly pieces = new Map<string, Set<string>>();
  /** The pieces that a change may not hold, with the file of the base that each is from. */
  private readonly origins = new Map<string, string>();

  private constructor(
    private readonly repository: Repository,
    private readonly base: string,
  ) {}

  /** A base or a filter that cannot be read gives nothing here. The run stops for it, with the cause, before any command. */
  static async of(repository: Repository, base: string, work: string): Promise<ClearText> {
    const text = new ClearText(repository, base);
    if (!repository.hasFilters) return text;
    await text.add(await filteredFiles(repository.root, base).catch(() => []), true);
    await text.addWork(await changesBetween(repository, base, work).catch(() => []));
    return text;
  }

  /** What a run writes into such a file is masked too. It blocks nothing, since the spec or a check may have had it first. */
  async addWork(changes: Change[]): Promise<void> {
    const { root, prefix, hasFilters } = this.repository;
    if (!hasFilters) return;
    const objects = new Map(changes.map(({ path, after }) => [posix.join(prefix, path), after?.object]));
    const filters = await filtersOf(root, [...objects.keys()]);
    const files = [...filters].map(([path, filter]) => ({ path, filter, object: objects.get(path) ?? '' }));
    await this.add(files, false);
  }

  spans = (text: string): SecretSpan[] => {
    const spans: SecretSpan[] = [];
    for (let at = 0; this.pieces.size > 0 && at <= text.length - SHORTEST; at++)
      for (const piece of this.pieces.get(text.slice(at, at + SHORTEST)) ?? [])
        if (text.startsWith(piece, at)) spans.push([at, at + piece.length]);
    return spans;
  };

  /** One finding for each line that holds text of an encrypted file of the base. */
  find(text: string): FoundSecret[] {
    if (this.origins.size === 0) return [];
    return text.split('\n').flatMap((line, index) => {
      const value = this.spans(line)
        .map((span) => line.slice(...span))
        .find((piece) => this.origins.has(piece));
      return value ? { line: index + 1, value, what: `text of the encrypted file ${this.origins.get(value)}` } : [];
    });
  }

  private async add(files: FilteredFile[], isOfBase: boolean): Promise<void> {
    let isNew = false;
    for (const file of files.filter(({ filter }) => filter !== 'lfs')) {
      // Two files of code share many lines by chance. They share no key.
      const isCode = LANGUAGES.includes(languageOf(file.path));
      for (const piece of await this.hiddenIn(file).catch(() => [])) {
        // A command's output is matched as bytes.
        for (const form of [piece, Buffer.from(piece).toString('latin1')]) {
          const start = form.slice(0, SHORTEST);
          this.pieces.set(start, (this.pieces.get(start) ?? new Set<string>()).add(form));
        }
        const isDistinctive = isCode
          ? /^[\w+/=-]{12,}$/.test(piece) && KEY_LIKE.test(piece)
          : KEY_LIKE.test(piece) || piece.length >= SHORTEST_BLOCKED;
        if (isOfBase && isDistinctive) this.origins.set(piece, file.path);
        isNew = true;
      }
    }
    if (isNew) await this.forgetPublic();
  }

  private async hiddenIn({ path, object }: FilteredFile): Promise<string[]> {
    const { root } = this.repository;
    const stored = await gitBytes(['cat-file', 'blob', object], { cwd: root });
    const clear = stored.length > LARGEST_FILE_BYTES ? '' : decodeSource(await readSmudged(root, path, object));
    if (clear.includes('\0')) return [];
    const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim());
    const kept = new Set(linesOf(decodeSource(stored)));
    return linesOf(clear)
      .filter((line) => !kept.has(line))
      .flatMap((line) => [
        line,
        (line.length < 2000 && VALUE.exec(line)?.[2]) || '',
        ...line.split(/[\s"'=:,;()]+/).filter((word) => KEY_LIKE.test(word)),
      ])
      .filter((piece) => piece.length >= SHORTEST && /[\p{L}\d]/u.test(piece));
  }

  /** What a plain file of the base holds too is no secret. */
  private async forgetPublic(): Promise<void> {
    const search = ['grep', '-hI', '--no-color', '-e', '', this.base];
    const plain = String(await gitBytes(search, { cwd: this.repository.root }).catch(() => ''));
    for (const piece of this.spans(plain).map((span) => plain.slice(...span))) {
      this.pieces.get(piece.slice(0, SHORTEST))?.delete(piece);
      this.origins.delete(piece);
    }
  }
}
