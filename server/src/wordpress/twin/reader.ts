import type { Secrets } from '../../engine/ports';
import type { SiteReader } from '../../adapters/mcp/tools';
import type { SiteConfig } from '../../model/config-schema';
import { UserError } from '../../system/errors';
import { inspectSite, ownSite, type SiteFacts, type SiteLocation } from './inspect';
import { onDatabase } from './php';
import { privateValues } from './private-values';
import type { PrivateWords } from './private-words';
import { sqlRefusal } from './read-only-sql';

const MOST_ROWS = 200;
const LONGEST_VALUE = 2000;

interface Table {
  columns: string[];
  rows: (string | null)[][];
}

/** The reader outside a run, where the user has a site. It adds the site's people to `words`, which `secrets` masks. */
export function openSiteReader(
  project: string,
  settings: SiteConfig,
  secrets: Secrets,
  words: PrivateWords,
): SiteReader | undefined {
  const site = ownSite(project, settings);
  return site && siteReader(site, secrets, async (facts) => words.add(await privateValues(site, facts)));
}

/** The development database, for agents to read. Each call proves the site again, and has `secrets` learn its people anew. */
export function siteReader(
  site: SiteLocation & { url: string },
  secrets: Secrets,
  learn: (facts: SiteFacts) => Promise<void>,
): SiteReader {
  async function connect(): Promise<{
    prefix: string;
    name: string;
    learn(): Promise<void>;
    ask(sql: string, options?: { most: number; prefix: string }): Promise<Table>;
  }> {
    const facts = await inspectSite(site);
    return {
      prefix: facts.prefix,
      name: facts.database.name,
      learn: () => learn(facts),
      ask: (sql, options) => onDatabase(site, 'query', { database: facts.database, sql, most: 100_000, ...options }),
    };
  }

  return {
    async schema(table) {
      const database = await connect();
      const { rows } = await database.ask(
        'SELECT table_name, table_rows FROM information_schema.tables WHERE table_schema = DATABASE() ORDER BY 1',
      );
      if (table === undefined) {
        return [
          `The prefix is ${database.prefix}.`,
          ...rows.map(([name, count]) => `${name}: about ${count ?? 0} rows`),
        ].join('\n');
      }
      const name = [table, database.prefix + table].find((wanted) => rows.some(([known]) => known === wanted));
      if (name === undefined) throw new UserError(`There is no table ${table}. Leave the name out to list them.`);
      return secrets.redact(
        (await database.ask(`SHOW CREATE TABLE \`${name.replaceAll('`', '``')}\``)).rows[0]?.[1] ?? '',
      );
    },

    async query(sql) {
      const database = await connect();
      const others = (await database.ask('SHOW DATABASES')).rows
        .map(([name]) => name ?? '')
        .filter((name) => name !== database.name);
      const refusal = sqlRefusal(sql, others);
      if (refusal) throw new UserError(refusal);
      await database.learn();
      const { columns, rows } = await database.ask(sql, { most: MOST_ROWS, prefix: database.prefix });
      // Redacted before it is shortened, since half a secret is not recognised. The value before it may be its name.
      const shown = (row: (string | null)[]): (string | null)[] =>
        row.map((value, at) => {
          const labels = [columns[at], /value$/i.test(columns[at] ?? '') && row[at - 1]].filter(
            (label) => typeof label === 'string' && /^\w+$/.test(label),
          );
          if (value === null) return null;
          const text = labels.reduce<string>(
            (so, label) => secrets.redact(`${String(label)}=${so}`).replace(/^[^=]*=/, ''),
            secrets.redact(value),
          );
          return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
        });
      const lines = [columns, ...rows.slice(0, MOST_ROWS).map(shown)].map((row) => JSON.stringify(row));
      return [...lines, ...(rows.length > MOST_ROWS ? [`Only the first ${MOST_ROWS} rows are shown.`] : [])].join('\n');
    },
  };
}
