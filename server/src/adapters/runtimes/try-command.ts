import { delimiter, dirname } from 'node:path';
import type { TrialResult } from '../../engine/ports';
import { TRY_COMMAND } from '../../guidance/trying';
import { shellWord } from '../../system/shell-word';
import type { Launch } from '../exec/launch';
import { serveSocket, type SocketServer } from '../exec/socket-server';
import { lineReader, parseJsonLine } from './lines';

/** Sends the answer as a line of JSON. The reply is an exit code of one digit, then the report. */
const clientOf = (socket: string, takesAnswer: boolean): string => `
const answer = ${takesAnswer} ? require('fs').readFileSync(process.argv[2] || 0, 'utf8') : '';
let reply = '';
const engine = require('net').connect(${JSON.stringify(socket)}).setEncoding('utf8');
engine.on('data', (text) => (reply += text)).on('end', () => {
  console.log(reply.slice(1));
  process.exitCode = reply[0] === '0' ? 0 : 1;
});
engine.write(JSON.stringify(answer) + '\\n');
`;

export function serveTryCommand(tryGates: (answer: string) => Promise<TrialResult>): Promise<SocketServer> {
  return serveSocket((client) => {
    const read = lineReader((line) => {
      const answer = parseJsonLine(line);
      void tryGates(typeof answer === 'string' ? answer : '').then(({ isClear, report }) =>
        client.end(`${Number(!isClear)}${report}`),
      );
    });
    client.on('data', read);
  });
}

/** The same launch, with the command that tries the gates first on its PATH. */
export function withTryCommand(launch: Launch, socket: string, takesAnswer: boolean): Launch {
  return {
    ...launch,
    prepare(surroundings) {
      const { command, env } = launch.prepare(surroundings);
      const client = [process.execPath, surroundings.file('try.cjs', clientOf(socket, takesAnswer))];
      // Inside the editor our own program is Electron.
      const script = `#!/bin/sh\nELECTRON_RUN_AS_NODE=1 exec ${client.map(shellWord).join(' ')} "$@"\n`;
      const folder = dirname(surroundings.file(TRY_COMMAND, script));
      return { command, env: { ...env, PATH: [folder, env?.PATH ?? surroundings.env.PATH].join(delimiter) } };
    },
  };
}
