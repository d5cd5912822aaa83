import type { Protocol } from '../../hosting/protocol';
import { RUNNER_TOKEN_VARIABLES, runnerTokenVariables } from '../actions-runner';
import type { Authored, IssuesClient, Service } from '../service';
import { checkAccess } from './access';
import { githubPulls } from './pulls';

const GITHUB_COM = 'https://github.com';
/** `http://www.github.com`, `https://api.github.com` */
const GITHUB_COM_ALIAS = /^https?:\/\/(api\.|www\.)?github\.com$/i;
/** Enterprise Cloud with data residency: `https://acme.ghe.com` */
const GHE_COM = /^https:\/\/[\w-]+\.ghe\.com$/;

const isCloud = (site: string): boolean => site === GITHUB_COM || GHE_COM.test(site);

const protocol: Protocol = {
  title: 'GitHub',
  // People reach github.com by SSH under host aliases, one for each account, so an SSH host says nothing.
  siteUrl: (configured, ofRemote, remote) =>
    (configured ?? (remote.startsWith('http') ? ofRemote : GITHUB_COM))?.replace(GITHUB_COM_ALIAS, GITHUB_COM),
  apiUrl: (site) => (isCloud(site) ? site.replace('://', '://api.') : `${site}/api/v3`),
  tokenVariables: (site) =>
    isCloud(site)
      ? RUNNER_TOKEN_VARIABLES
      : ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN', ...runnerTokenVariables(site)],
  tokenProgram: { name: 'gh', args: (host) => ['auth', 'token', '--hostname', host], signIn: 'gh auth login' },
  headers: { accept: 'application/vnd.github+json', 'x-github-api-version': '2022-11-28' },
  firstPage: { per_page: 100 },
  redirectsWrites: true,
  adviceIn(headers) {
    const singleSignOn = headers.get('x-github-sso')?.split('url=')[1];
    if (singleSignOn) return `Authorise the token for the organisation at ${singleSignOn}`;
    const permissions = headers.get('x-accepted-github-permissions');
    return permissions ? `Give the token this permission: ${permissions}` : undefined;
  },
};

const accountOf = ({ user }: Authored): Authored['user'] => (user?.login === 'ghost' ? null : user);

const issues: IssuesClient = {
  listQuery: {},
  votesIn: (issue: Authored & { reactions?: { '+1': number } }) => issue.reactions?.['+1'] ?? 0,
  accountOf,
  authorKey: (authored) => accountOf(authored)?.id,
  isByMaintainer: ({ author_association = '' }: Authored & { author_association?: string }) =>
    Promise.resolve(['OWNER', 'MEMBER', 'COLLABORATOR'].includes(author_association)),
  hasExclusiveLabels: false,
  removesLabelsById: false,
};

export const github: Service = {
  protocol,
  pulls: githubPulls,
  issues: () => issues,
  checkAccess,
  tokenNeeds:
    'A classic token needs `repo`. A fine-grained one needs this repository, with write access to Contents and Pull requests, and read access to Actions and Commit statuses.',
  boardSecret: 'GH_TOKEN',
  workflowFolder: () => '.github/workflows',
  uploadAction: 'actions/upload-artifact@v4',
};
