// An agent calls `lineclear hook` at every turn, so the build gives it a small bundle of its own, dist/hook.cjs.
import { hook } from './commands/hook';

void hook();
