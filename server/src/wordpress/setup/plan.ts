import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setAccess, hasModeAndOwner, readIfExists, requireUtf8, writeAtomically, type FileAccess } from './files';
import { refuseGlobal } from './global-settings';
import type { AgentSite } from './record';
import { sha256 } from '../../system/text';

export interface SetupStep {
  says: string;
  apply(): unknown;
  /** What follows depends on how this turns out, so the plan is made again after it. */
  replan?: boolean;
}

/** The file's new text, from its present one. Undefined stands for no file. */
export type FileEdit = (text: string | undefined) => string | undefined;

/** The steps that a site still lacks. Making a plan changes nothing, and what is already correct adds no step. */
export class SetupPlan {
  readonly steps: SetupStep[] = [];
  /** What the user should know. */
  readonly notes: string[] = [];
  /** What the user must do once, after a step that no later plan will hold. */
  readonly afterwards: string[] = [];
  /** What is wrong, and only the user can mend. */
  readonly problems: string[] = [];
  /** The commands that restart the site's services. */
  readonly restarts: string[] = [];

  constructor(readonly site: AgentSite) {}

  add(says: string, apply: SetupStep['apply'], replan = false): void {
    this.steps.push({ says, apply, replan });
  }

  /** Gives the text that the file will have. */
  file(
    path: string,
    content: string | undefined | FileEdit,
    access: FileAccess = {},
    replan = false,
  ): string | undefined {
    const edit = typeof content === 'function' ? content : () => content;
    const before = readIfExists(path);
    const after = edit(before);
    if (after === before) {
      if (after !== undefined && !hasModeAndOwner(path, access))
        this.add(`Set the access to ${path}`, () => setAccess(path, access));
      return after;
    }
    requireUtf8(path);
    refuseGlobal(this.site, path);
    const apply = (): void => {
      // An earlier step may have changed it: CLAUDE.md is often a link to AGENTS.md.
      const text = edit(readIfExists(path));
      if (text === undefined) rmSync(path, { force: true });
      else writeAtomically(path, text, access);
    };
    this.add(`${after === undefined ? 'Remove' : before === undefined ? 'Write' : 'Update'} ${path}`, apply, replan);
    return after;
  }

  folder(path: string, access: FileAccess = {}): void {
    if (hasModeAndOwner(path, access)) return;
    this.add(`${existsSync(path) ? 'Set the access to' : 'Make'} ${path}`, () => {
      mkdirSync(path, { recursive: true });
      setAccess(path, access);
    });
  }

  /** For an effect that cannot be seen in a file. It is due until it has once succeeded with these inputs. Gives whether it is. */
  once(key: string, inputs: unknown, says: string, apply: SetupStep['apply'], replan = false): boolean {
    const [stamp, wanted] = [join(this.site.state, 'applied', key), sha256(JSON.stringify(inputs))];
    if (readIfExists(stamp) === wanted) return false;
    const applyAndStamp = async (): Promise<void> => {
      await apply();
      writeAtomically(stamp, wanted);
    };
    this.add(says, applyAndStamp, replan);
    return true;
  }
}
