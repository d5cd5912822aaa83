import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Authored, IssuesClient } from '../forges/service';
import type { Api } from '../hosting/api';
import { ignoreStatuses } from '../hosting/errors';
import { stateLabels } from './labels';
import type { RequestSource } from './backend';
import { requestFrom, numberIn, type BoardPost } from './post';

const ISSUE = 'GET /repos/{owner}/{repo}/issues/{issue_number}';
const VOTES_KEEP_MS = 3_600_000;
const AT_ONCE = 8;

interface Issue extends Authored {
  number: number;
  title: string;
  state: string;
  html_url: string;
  pull_request?: object | null;
}

const postOf = ({ number, title, body, state, html_url }: Issue, votes = 0): BoardPost => ({
  id: number,
  title,
  body: body ?? '',
  votes,
  url: html_url,
  open: state === 'open',
});

/** The issues of a hosted repository. A vote is a 👍 on the issue itself. */
export function issueSource(
  api: Api,
  client: IssuesClient,
  label: string | undefined,
  votesFile: string,
): RequestSource {
  const site = `${api.url}/${api.owner}/${api.repo}/issues`;
  const fetchIssue = async (id: string): Promise<Issue | undefined> => {
    const issue = await api.call<Issue>(ISSUE, { issue_number: id }).catch(ignoreStatuses(404, 410));
    // An issue that was transferred redirects to its new repository, where it has another number.
    return issue?.pull_request || String(issue?.number) !== id ? undefined : issue;
  };
  const voters = async (id: number | string): Promise<Authored[]> =>
    (await api.list<Authored & { content: string }>(`${ISSUE}/reactions`, { issue_number: id })).filter(
      ({ content }) => content === '+1',
    );
  const votesOf = async (issue: Issue): Promise<number> =>
    client.votesIn?.(issue) ?? (await voters(issue.number)).length;

  /** Where each issue's votes take a call, they are cached for an hour. */
  async function countVotes(all: Issue[], fresh: boolean): Promise<Record<number, number>> {
    const kept = await readFile(votesFile, 'utf8')
      .then((text) => JSON.parse(text) as { at: number; votes: Record<number, number> })
      .catch(() => undefined);
    const isUsable = kept && !fresh && !client.votesIn && Date.now() - kept.at < VOTES_KEEP_MS;
    const { at, votes } = isUsable ? kept : { at: Date.now(), votes: {} as Record<number, number> };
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
    show: stateLabels(api, client),
    async list(fresh) {
      const query = { state: 'open', labels: label, ...client.listQuery };
      const found = await api.list<Issue & { labels: (string | { name: string })[] }>(
        'GET /repos/{owner}/{repo}/issues',
        query,
      );
      // A service may ignore a label that does not exist, and an issue that is filed meanwhile shifts the pages.
      const wanted = found.filter(
        ({ pull_request, labels }) =>
          !pull_request &&
          (label === undefined ||
            labels.some((each) => (typeof each === 'string' ? each : each.name).toLowerCase() === label.toLowerCase())),
      );
      const all = [...new Map(wanted.map((issue) => [issue.number, issue])).values()];
      const votes = await countVotes(all, fresh);
      return all.map((issue) => requestFrom(postOf(issue, votes[issue.number])));
    },
    async read(id) {
      const issue = await fetchIssue(id);
      if (!issue) return undefined;
      const [comments, votes] = await Promise.all([
        api.list<Authored>(`${ISSUE}/comments`, { issue_number: id }),
        votesOf(issue),
      ]);
      const thread = await Promise.all(
        comments.map(async (comment) => ({
          requester: client.authorKey(comment) !== undefined && client.authorKey(comment) === client.authorKey(issue),
          maintainer: await client.isByMaintainer(comment),
          text: comment.body ?? '',
        })),
      );
      return requestFrom({ ...postOf(issue, votes), thread });
    },
    async audience(id) {
      const issue = await fetchIssue(id);
      const people = (issue ? [issue, ...(await voters(id))] : []).flatMap((each) => client.accountOf(each) ?? []);
      const humans = people.filter(({ type }) => type !== 'Bot');
      return {
        logins: [...new Set(humans.map(({ login }) => login))],
        comment: (body) =>
          api.call('POST /repos/{owner}/{repo}/issues/{issue_number}/comments', { issue_number: id, body }),
      };
    },
  };
}
