import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { grant, hasAccess, read, requireUtf8, write, type Access } from './files';
import { refuseGlobal } from './global-settings';
import type { Site } from './record';
import { sha256 } from '../../system/text';

export interface Step {
  says: string;
  apply(): unknown;
  /** What follows depends on how this turns out, so the plan is made again after it. */
  replan?: boolean;
}

/** The file's new text, from its present one. Undefined stands for no file. */
export type Edit = (text: string | undefined) => string | undefined;

/** The steps that a site still lacks. Making a plan changes nothing, and what is already correct adds no step. */
export class Plan {
  readonly steps: Step[] = [];
  /** What the user should know. */
  readonly notes: string[] = [];
  /** What the user must do once, after a step that no later plan will hold. */
  readonly afterwards: string[] = [];
  /** What is wrong, and only the user can mend. */
  readonly problems: string[] = [];
  /** The commands that restart the site's services. */
  readonly restarts: string[] = [];

  constructor(readonly site: Site) {}

  add(says: string, apply: Step['apply'], replan = false): void {
    this.steps.push({ says, apply, replan });
  }

  /** Gives the text that the file will have. */
  file(path: string, content: string | undefined | Edit, access: Access = {}, replan = false): string | undefined {
    const edit = typeof content === 'function' ? content : () => content;
    const before = read(path);
    const after = edit(before);
    if (after === before) {
      if (after !== undefined && !hasAccess(path, access))
        this.add(`Set the access to ${path}`, () => grant(path, access));
      return after;
    }
    requireUtf8(path);
    refuseGlobal(this.site, path);
    const apply = (): void => {
      // An earlier step may have changed it: CLAUDE.md is often a link to AGENTS.md.
      const text = edit(read(path));
      if (text === undefined) rmSync(path, { force: true });
      else write(path, text, access);
    };
    this.add(`${after === undefined ? 'Remove' : before === undefined ? 'Write' : 'Update'} ${path}`, apply, replan);
    return after;
  }

  folder(path: string, access: Access = {}): void {
    if (hasAccess(path, access)) return;
    this.add(`${existsSync(path) ? 'Set the access to' : 'Make'} ${path}`, () => {
      mkdirSync(path, { recursive: true });
      grant(path, access);
    });
  }

  /** For an effect that cannot be seen in a file. It is due until it has once succeeded with these inputs. Gives whether it is. */
  once(key: string, inputs: unknown, says: string, apply: Step['apply'], replan = false): boolean {
    const [stamp, wanted] = [join(this.site.state, 'applied', key), sha256(JSON.stringify(inputs))];
    if (read(stamp) === wanted) return false;
    const applyAndStamp = async (): Promise<void> => {
      await apply();
      write(stamp, wanted);
    };
    this.add(says, applyAndStamp, replan);
    return true;
  }
}
