import { commandsOf, isAssignment, unquoted, type Words } from './shell-lines';

/** Up to the name of the container, or for those that need none, up to the command. */
const WRAPPER =
  /^(?:npx )?(?:(?:\S*\/)?wp-env run|docker[ -]compose (?:-\S+ (?:[^-\s]\S* )??)*(?:run|exec)|(?<unnamed>ddev exec|(?:ddev|lando)(?= (?:composer|php|phpunit) ))) /;
const TAKES_VALUE = /^(-[euvwp]|--(env|env-cwd|user|volume|workdir|publish|name|entrypoint))$/;
/** Where a container has the project. */
const MOUNT =
  /(?:\/var\/www\/html\/|\.\/)?wp-content\/(?:plugins|themes)\/(?:\$\([^()]*\)|[^/\s'"]+)\/?|(?<![\w.])\/(?:var\/www\/html|app)\//g;

/** What a command runs inside wp-env, Docker Compose, DDEV or Lando, with the project's own paths. Else undefined. */
export function insideContainer(words: Words): Words[] | undefined {
  const line = `${words.slice(words.findIndex((word) => !isAssignment(word))).join(' ')} `;
  const wrapper = WRAPPER.exec(line);
  if (!wrapper) return undefined;
  const rest = [...(commandsOf(line.slice(wrapper[0].length))[0] ?? [])];
  const skipOptions = (): void => {
    while (rest[0]?.startsWith('-')) rest.splice(0, TAKES_VALUE.test(rest[0]) ? 2 : 1);
  };
  skipOptions();
  if (!wrapper.groups?.unnamed) rest.shift();
  skipOptions();
  if (/(^|\/)(ba)?sh$/.test(rest[0] ?? '') && /^-l?c$/.test(rest[1] ?? '')) rest.splice(0, 2);
  const [first = '', ...args] = rest.filter((word) => word !== '--' && !/^--(env-cwd|working-dir)=/.test(word));
  const script = [first.replace(/^(['"])(.*)\1$/s, '$2'), ...args].join(' ').replace(MOUNT, '');
  return commandsOf(script).filter(([program = '']) => unquoted(program) !== 'cd');
}
