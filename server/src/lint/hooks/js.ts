import { ANY, JS_FIRING, kindOf, type HookCall } from './call';
import { readScript } from './script';

const CALL = new RegExp(String.raw`(?<![\w$]|function )(${JS_FIRING.source})\s{0,9}\)?(?:\?\.|\.call|\.apply)?\(`, 'g');
const LITERAL = /^(['"`])([^'"`]*)\1$/;

/** The first argument, with `*` for whatever is not a string. */
function nameIn(argument: string, source: string): string {
  const parts =
    argument
      .replace(/\$\{[^}]*\}/g, ANY)
      .split(/[,)]/, 1)[0]
      ?.split('+') ?? [];
  const valueOf = (part: string): string =>
    /^\w+$/.test(part) ? (new RegExp(`\\bconst ${part} ?= ?([^;\\n]{1,200})`).exec(source)?.[1]?.trim() ?? '') : part;
  return parts.map((part) => LITERAL.exec(valueOf(part.trim()))?.[2] ?? ANY).join('');
}

/** Where JavaScript fires hooks through `@wordpress/hooks`. A project's own `applyFilters()` is something else. */
export function jsHookCalls(source: string): HookCall[] {
  const { uncommented, bare } = readScript(source, 'js');
  if (!/@wordpress\/hooks|wp\??\.hooks|\bhooks\.(?:doAction|applyFilters)|createHooks/.test(uncommented)) return [];
  return [...bare.matchAll(CALL)].map(({ 0: call, 1: callee = '', index }) => ({
    kind: kindOf(callee),
    name: nameIn(uncommented.slice(index + call.length, index + call.length + 300), uncommented),
    span: { start: index, end: index + callee.length },
  }));
}
