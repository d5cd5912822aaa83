/** What a person can do with one run. The sidebar's rows and the picture's buttons both name these. */
export type Action =
  | {
      do:
        'picture' | 'activity' | 'changes' | 'checkout' | 'config' | 'resume' | 'rerun' | 'cancel' | 'pull' | 'revise';
    }
  /** An edit's files are opened. For a decline, the person is asked for a reason. */
  | { do: 'approve' | 'decline' }
  /** With no text, the person is asked for it. */
  | { do: 'answer'; text?: string }
  | { do: 'waive'; file: string }
  /** A file of the project, by its path or a unique end of it. */
  | { do: 'line'; file: string; line?: number }
  /** A file of the record. */
  | { do: 'read'; file: string };

export interface Offer {
  label: string;
  action: Action;
}
