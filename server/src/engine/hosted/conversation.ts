import { posix } from 'node:path';
import type { Config } from '../../model/config';
import type { Remark } from '../../record/hosted';
import { shorten } from '../report/markdown';
import type { Comment, Pull, Pulls } from './port';
import { purposeOf } from './text';

const MAX_COMMENT = 4000;

export const loginOf = (name: string): string => name.replace(/^@/, '');

/** An app's account ends in `[bot]`, which the config may leave out. */
export function isUser(author: string, name: string | undefined): boolean {
  const [actual, wanted] = [author.toLowerCase(), loginOf(name ?? '').toLowerCase()];
  return wanted !== '' && (actual === wanted || actual === `${wanted}[bot]`);
}

/** The comments of a pull request's author, its named reviewers and people with write access. Others are left out. */
export class Conversation {
  private constructor(
    private readonly trusted: Comment[],
    private readonly settings: Config['forge'],
    /** The authors whose comments were left out. */
    readonly strangers: string[],
  ) {}

  static async read(pulls: Pulls, pull: Pull, settings: Config['forge']): Promise<Conversation> {
    const all = await pulls.comments(pull);
    const named = [pull.author, settings.reviewer, ...settings.hosted_reviewers.map(({ login }) => login)];
    const strangers: string[] = [];
    for (const author of new Set(all.map((comment) => comment.author))) {
      if (!named.some((name) => isUser(author, name)) && !(await pulls.mayWrite(author))) strangers.push(author);
    }
    const trusted = all.filter(({ author }) => !strangers.includes(author));
    return new Conversation(trusted, settings, strangers);
  }

  /** Our latest comment that was marked with this purpose. */
  lastWrittenFor(purpose: string): Comment | undefined {
    return this.trusted.findLast(({ body }) => purposeOf(body) === purpose);
  }

  by(login: string): Comment[] {
    return this.trusted.filter(({ author }) => isUser(author, login));
  }

  /** All that nobody has answered, resolved or withdrawn. */
  open(): Comment[] {
    return this.trusted.filter((comment, index) => {
      const { id, kind, author, body, verdict, thread } = comment;
      if (body.trim() === '' || purposeOf(body) || comment.resolved || this.lastWrittenFor(`answers ${id}`))
        return false;
      const later = this.trusted.slice(index + 1);
      if (later.some((other) => other.kind === 'review' && other.author === author && other.verdict === 'approve')) {
        // An app that approves has not withdrawn its findings; a person has, unless they came with that approval.
        if (kind === 'review' || (!this.isApp(author) && verdict !== 'approve')) return false;
      }
      if (!this.isApp(author)) return kind !== 'review' || verdict !== 'approve';
      // Only an app's comments on lines and requests for changes are findings. A person's reply settles one.
      if (kind !== 'line') return verdict === 'changes';
      return !later.some((other) => other.thread === thread && !this.isApp(other.author) && !purposeOf(other.body));
    });
  }

  /** Whether it fails the `ci` gate. Other comments wait for `revise`. */
  blocks({ author, verdict }: Comment): boolean {
    return this.isApp(author) || verdict === 'changes';
  }

  /** `prefix` leads from the repository's root to the project. */
  remarkOf(comment: Comment, prefix: string): Remark {
    const { id, kind, author, body, verdict, file, line, thread } = comment;
    const before = this.trusted
      .slice(0, this.trusted.indexOf(comment))
      .filter((other) => thread && other.thread === thread);
    const context = before
      .slice(-3)
      .map((other) => `\n(Earlier on its thread, ${other.author}: ${shorten(other.body, 600)})`);
    return {
      id,
      author,
      message: shorten(body.trim(), MAX_COMMENT) + context.join(''),
      file: file && posix.relative(`/${prefix}`, `/${file}`),
      line,
      isFinding: kind === 'line' || verdict === 'changes',
    };
  }

  private isApp(author: string): boolean {
    return this.settings.hosted_reviewers.some(({ login }) => isUser(author, login));
  }
}
