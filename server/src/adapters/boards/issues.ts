import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Api } from '../hosting/api';
import { unless } from '../hosting/errors';
import { stateLabels } from './labels';
import type { Source } from './backend';
import { requestFrom, numberIn, type Post } from './post';

const ISSUE = 'GET /repos/{owner}/{repo}/issues/{issue_number}';
const VOTES_KEEP_MS = 3_600_000;
const AT_ONCE = 8;

interface Written {
  body?: string | null;
  user: { login: string; type?: string; id: number } | null;
  /** GitHub alone. */
  author_association?: string;
  /** Gitea alone: who wrote it on the site that it was migrated from. `user` is then whoever migrated it. */
  original_author?: string;
}

/** A deleted account has an id below 1 on Gitea, and is `ghost` on GitHub. */
const writerOf = ({ user, original_author }: Written): Written['user'] =>
  user && user.id > 0 && user.login !== 'ghost' && !original_author ? user : null;

interface Issue extends Written {
  number: number;
  title: string;
  state: string;
  html_url: string;
  pull_request?: object | null;
  /** GitHub alone. */
  reactions?: { '+1': number };
}

/** The issues of a GitHub or Gitea repository. A vote is a 👍 on the issue itself. */
export function issues(api: Api, label: string | undefined, votesFile: string): Source {
  const site = `${api.url}/${api.owner}/${api.repo}/issues`;
  const fetchIssue = async (id: string): Promise<Issue | undefined> => {
    const issue = await api.call<Issue>(ISSUE, { issue_number: id }).catch(unless(404, 410));
    // GitHub redirects to an issue that was transferred, which has another number there.
    return issue?.pull_request || String(issue?.number) !== id ? undefined : issue;
  };
  const voters = async (id: number | string): Promise<Written[]> =>
    (await api.list<Written & { content: string }>(`${ISSUE}/reactions`, { issue_number: id })).filter(
      ({ content }) => content === '+1',
    );
  const votesOf = async (issue: Issue): Promise<number> =>
    api.kind === 'github' ? (issue.reactions?.['+1'] ?? 0) : (await voters(issue.number)).length;
  let staff: Promise<{ id: number }[] | undefined> | undefined;
  /** Gitea does not say it of a comment. Its maintainers are those who can be assigned. */
  async function isByMaintainer(comment: Written): Promise<boolean> {
    if (api.kind === 'github') return /^(OWNER|MEMBER|COLLABORATOR)$/.test(comment.author_association ?? '');
    staff ??= api.call<{ id: number }[]>('GET /repos/{owner}/{repo}/assignees').catch(unless(403, 404));
    return ((await staff) ?? []).some(({ id }) => id === writerOf(comment)?.id);
  }
  const postOf = ({ number, title, body, state, html_url }: Issue, votes = 0): Post => ({
    id: number,
    title,
    body: body ?? '',
    votes,
    url: html_url,
    open: state === 'open',
  });

  /** Gitea takes a call for each issue's votes, so they are kept for a while. */
  async function count(all: Issue[], fresh: boolean): Promise<Record<number, number>> {
    const kept = await readFile(votesFile, 'utf8')
      .then((text) => JSON.parse(text) as { at: number; votes: Record<number, number> })
      .catch(() => undefined);
    const isGood = kept && !fresh && api.kind === 'gitea' && Date.now() - kept.at < VOTES_KEEP_MS;
    const { at, votes } = isGood ? kept : { at: Date.now(), votes: {} as Record<number, number> };
    const unknown = all.filter(({ number }) => !(number in votes)).values();
    await Promise.all(
      Array.from({ length: AT_ONCE }, async () => {
        for (const issue of unknown) votes[issue.number] = await votesOf(issue);
      }),
    );
    await mkdir(dirname(votesFile), { recursive: true });
    await writeFile(votesFile, JSON.stringify({ at, votes }));
    return votes;
  }

  return {
    name: site,
    idOf: (given) =>
      numberIn(
        given.toLowerCase().startsWith(`${site.toLowerCase()}/`)
          ? given.slice(site.length + 1).replace(/[/?#].*/, '')
          : given,
      ),
    show: stateLabels(api),
    async list(fresh) {
      const query = { state: 'open', labels: label, ...(api.kind === 'gitea' && { type: 'issues' }) };
      const found = await api.list<Issue & { labels: (string | { name: string })[] }>(
        'GET /repos/{owner}/{repo}/issues',
        query,
      );
      // Gitea ignores a label that does not exist, and an issue that is filed meanwhile shifts the pages.
      const wanted = found.filter(
        ({ pull_request, labels }) =>
          !pull_request &&
          (label === undefined ||
            labels.some((each) => (typeof each === 'string' ? each : each.name).toLowerCase() === label.toLowerCase())),
      );
      const all = [...new Map(wanted.map((issue) => [issue.number, issue])).values()];
      const votes = await count(all, fresh);
      return all.map((issue) => requestFrom(postOf(issue, votes[issue.number])));
    },
    async read(id) {
      const issue = await fetchIssue(id);
      if (!issue) return undefined;
      const [comments, votes] = await Promise.all([
        api.list<Written>(`${ISSUE}/comments`, { issue_number: id }),
        votesOf(issue),
      ]);
      const nameOf = (written: Written): string | number | undefined =>
        written.original_author || writerOf(written)?.id;
      const thread = await Promise.all(
        comments.map(async (comment) => ({
          requester: nameOf(comment) !== undefined && nameOf(comment) === nameOf(issue),
          maintainer: await isByMaintainer(comment),
          text: comment.body ?? '',
        })),
      );
      return requestFrom({ ...postOf(issue, votes), thread });
    },
    async audience(id) {
      const issue = await fetchIssue(id);
      const people = (issue ? [issue, ...(await voters(id))] : []).flatMap((each) => writerOf(each) ?? []);
      const living = people.filter(({ type }) => type !== 'Bot');
      return {
        logins: [...new Set(living.map(({ login }) => login))],
        comment: (body) =>
          api.call('POST /repos/{owner}/{repo}/issues/{issue_number}/comments', { issue_number: id, body }),
      };
    },
  };
}
