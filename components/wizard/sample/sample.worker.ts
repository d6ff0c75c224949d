import { answer, type Reply, type Request } from './tasks';

const reply = (message: Reply): void => self.postMessage(message);

self.onmessage = async ({ data: request }: MessageEvent<Request>) => {
  try {
    reply({ kind: 'result', result: await answer(request, reply) });
  } catch (error) {
    reply({ kind: 'failure', message: error instanceof Error ? error.message : String(error) });
  }
};
