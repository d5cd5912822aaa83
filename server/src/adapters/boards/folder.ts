import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { emailAddressesIn } from '../../model/addresses';
import type { ListedRequest } from '../../model/board';
import { messageOf } from '../../system/errors';
import { parseFrontMatter } from '../../model/front-matter';
import { REQUESTERS_FOLDER, REQUESTS_FOLDER } from '../../model/layout';
import { parseRequest, REQUEST_EXTENSION } from '../../model/request';
import { entryOf } from '../../model/yaml';
import { tryGit } from '../../repo/git';
import type { Repository } from '../../repo/location';
import { decodeSource, decodeText, readTextFile } from '../../system/read-text';
import { folderLedger, emptyIfMissing } from './folder-ledger';
import { boardFolder, type BoardBackend } from './backend';

const REQUESTER_KEYS = ['from', 'email', 'requester', 'requesters', 'voters'];

/** As written. JSON would turn a line break into an `n` at the start of the next address. */
function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.entries(value).flat().flatMap(textsIn) : [];
}

/** File names by id. Of `a.md` and `a.txt`, the first is the request. */
async function filesIn(folder: string, extension: RegExp): Promise<Map<string, string>> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(emptyIfMissing);
  const names = entries.filter((entry) => !entry.isDirectory()).map(({ name }) => name);
  const isMarkdown = (name: string): number => Number(name.endsWith('.md'));
  return new Map(
    names
      .filter((name) => extension.test(name) && !/^(\.|readme\.)/i.test(name))
      .sort((one, other) => isMarkdown(one) - isMarkdown(other))
      .map((name) => [name.replace(extension, ''), join(folder, name)]),
  );
}

/** A byte that could not be decoded, in a word with an `@`: `m\ufffdller@example.com`. */
const GARBLED_ADDRESS = /\ufffd[^\s,;<>"]{0,64}@|@[^\s,;<>"]{0,255}\ufffd|\0/;

/** A spreadsheet saves its CSV in the system's own encoding. That matters only when it touches an address. */
async function readAddressList(file: string): Promise<string> {
  const bytes = await readFile(file);
  const text = decodeSource(bytes);
  return GARBLED_ADDRESS.test(text) ? decodeText(bytes, file) : text;
}

/** The default board: each request is a file in `.lineclear/requests/`. */
export function folderBoard(project: string): BoardBackend {
  const requests = (): Promise<Map<string, string>> => filesIn(join(project, REQUESTS_FOLDER), REQUEST_EXTENSION);
  const lists = (): Promise<Map<string, string>> => filesIn(join(project, REQUESTERS_FOLDER), /\.(txt|csv)$/i);

  async function requesters(text: string, list: string | undefined): Promise<string[]> {
    const { data } = parseFrontMatter(text);
    const listed = list ? await readAddressList(list) : '';
    return emailAddressesIn([...REQUESTER_KEYS.flatMap((key) => textsIn(entryOf(data, key))), listed].join('\n'));
  }

  async function load(id: string, file: string, list: string | undefined): Promise<ListedRequest> {
    try {
      const text = readTextFile(file, basename(file)) ?? '';
      const given = entryOf(parseFrontMatter(text).data, 'votes');
      const count = typeof given === 'string' ? given.replace(/^\+|[,_ ](?=\d{3})/g, '') : '';
      const votes = /^\d+$/.test(count) ? Number(count) : (await requesters(text, list)).length;
      return { ...parseRequest(id, text), votes, file };
    } catch (error) {
      return { id, title: id, body: '', votes: 0, file, problem: messageOf(error) };
    }
  }

  return {
    ledger: folderLedger(boardFolder(project)),
    source: {
      name: `${REQUESTS_FOLDER}/`,
      idOf: (given) => (/[\\/]|^\.|^$/.test(given) ? undefined : given.replace(REQUEST_EXTENSION, '')),
      async list() {
        const [listed, known] = [[] as ListedRequest[], await lists()];
        for (const [id, file] of await requests()) listed.push(await load(id, file, known.get(id)));
        return listed;
      },
      async read(id) {
        const file = (await requests()).get(id);
        return file === undefined ? undefined : load(id, file, (await lists()).get(id));
      },
      async audience(id) {
        const file = (await requests()).get(id);
        return { addresses: await requesters((file && readTextFile(file)) ?? '', (await lists()).get(id)) };
      },
    },
  };
}

/** An agent's clone has all that was committed, and no sandbox can take a file out of its history. */
export async function committedAddresses({ root, prefix }: Repository, commit: string): Promise<string | undefined> {
  const folders = [REQUESTS_FOLDER, REQUESTERS_FOLDER].map((folder) => prefix + folder);
  const hits = await tryGit(['grep', '-zIFe', '@', commit, '--', ...folders], { cwd: root });
  const lines = (hits ?? '').split('\n').map((line) => line.slice(commit.length + 1).split('\0'));
  const files = [
    ...new Set(lines.flatMap(([file, ...text]) => (emailAddressesIn(text.join(' ')).length > 0 ? file : []))),
  ];
  if (files.length === 0) return undefined;
  const named = files.length > 1 ? `${files[0]} and ${files.length - 1} more hold` : `${files[0]} holds`;
  return `${named} an e-mail address that is committed, where an agent could open it. Keep addresses in ${REQUESTERS_FOLDER}/<id>.txt, and have git ignore that folder.`;
}
