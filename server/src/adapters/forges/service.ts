import type { Pulls } from '../../engine/hosted/port';
import type { Config } from '../../model/config';
import type { Api } from '../hosting/api';
import type { Protocol } from '../hosting/protocol';

/** All that Lineclear knows of one hosted service. services.ts lists them. */
export interface Service {
  protocol: Protocol;
  pulls(api: Api): PullsClient;
  issues(api: Api): IssuesClient;
  /** Tries the reads that only this service needs. Throws what would stop a run. Writes nothing. */
  checkAccess(api: Api, run: PlannedRun): Promise<void>;
  /** One sentence on the permissions that a run's token needs. */
  tokenNeeds: string;
  /** The secret that signs a scheduled workflow in to a board on this service. */
  boardSecret: string;
  /** Where a new workflow goes, from the repository's root. */
  workflowFolder(root: string): string;
  /** The action that keeps a workflow's files. */
  uploadAction: string;
}

export interface PlannedRun {
  settings: Config['forge'];
  /** The base branch, and its head on the forge. */
  base: { ref: string; commit: string };
  /** The branch that the run will create. Absent when it exists already. */
  newBranch?: string;
}

export interface PullsClient extends Pulls {
  /** Whether this person could be asked for a review. */
  mayReview(login: string): Promise<boolean>;
  /** For `doctor`: its version, beside the one that was tested. */
  version(): Promise<string>;
}

/** An issue, a comment or a reaction. */
export interface Authored {
  body?: string | null;
  user: { login: string; type?: string; id: number } | null;
}

/** What differs between the services' issues. */
export interface IssuesClient {
  /** Added to the query that lists issues. */
  listQuery: Record<string, string>;
  /** An issue's votes, on a service that lists them with the issue. */
  votesIn?(issue: Authored): number;
  /** Null when the account is deleted, or is not the real author. */
  accountOf(authored: Authored): Authored['user'];
  /** The same for all that one person wrote. */
  authorKey(authored: Authored): string | number | undefined;
  isByMaintainer(comment: Authored): Promise<boolean>;
  /** Whether a label such as `lineclear/queued` can replace the others of its prefix. */
  hasExclusiveLabels: boolean;
  /** Whether a label is taken off an issue by its id, and not by its name. */
  removesLabelsById: boolean;
}
