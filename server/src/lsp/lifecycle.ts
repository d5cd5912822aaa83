import { ErrorCodes, Message, type MessageStrategy, type MessageWriter } from 'vscode-languageserver/node';

type Phase = 'new' | 'running' | 'shut down';

function refusalOf(phase: Phase, method: string): { code: number; message: string } | undefined {
  if (method === 'exit') return undefined;
  if (phase === 'shut down') return { code: ErrorCodes.InvalidRequest, message: 'The server has been shut down.' };
  if (phase === 'running')
    return method === 'initialize'
      ? { code: ErrorCodes.InvalidRequest, message: 'It is initialized already.' }
      : undefined;
  return method === 'initialize'
    ? undefined
    : { code: ErrorCodes.ServerNotInitialized, message: 'Send initialize first.' };
}

/**
 * The order that the protocol asks for, which its library leaves to the server. Before `initialize` and after
 * `shutdown`, a request gets an error, and a notification other than `exit` is dropped.
 */
export function inLifecycleOrder(writer: MessageWriter): MessageStrategy {
  let phase: Phase = 'new';
  return {
    handleMessage(message, next) {
      if (Message.isNotification(message)) return refusalOf(phase, message.method) ? undefined : next(message);
      if (!Message.isRequest(message)) return next(message);
      const error = refusalOf(phase, message.method);
      const response = { jsonrpc: message.jsonrpc, id: message.id, error };
      if (error) return void writer.write(response);
      if (message.method === 'initialize') phase = 'running';
      if (message.method === 'shutdown') phase = 'shut down';
      next(message);
    },
  };
}
