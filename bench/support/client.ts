import { Agent, request } from 'node:http';

export interface Client {
  /** Answers the JSON of a success, and throws for any other status. */
  post<Answer>(path: string, token: string, body: object, headers?: Record<string, string>): Promise<Answer>;
  get<Answer>(path: string, token: string): Promise<Answer>;
  close(): void;
}

/** Built on `node:http`: the client shares its cores with the server, and `fetch` would take more of them. */
export function createClient(url: string): Client {
  const { hostname, port } = new URL(url);
  const agent = new Agent({ keepAlive: true });

  function send(path: string, headers: Record<string, string>, body?: string): Promise<[number, string]> {
    return new Promise((resolve, reject) => {
      request({ agent, hostname, port, method: body ? 'POST' : 'GET', path, headers }, (response) => {
        let text = '';
        response
          .setEncoding('utf8')
          .on('data', (chunk: string) => (text += chunk))
          .on('end', () => resolve([response.statusCode ?? 0, text]))
          .on('error', reject);
      })
        .on('error', reject)
        .end(body);
    });
  }

  async function call<Answer>(
    path: string,
    token: string,
    body?: object,
    extra?: Record<string, string>,
  ): Promise<Answer> {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...extra };
    const [status, text] = await send(`/api/v1${path}`, headers, body && JSON.stringify(body));
    if (status !== 200 && status !== 201) throw new Error(`${path} answered ${status}: ${text}`);
    return JSON.parse(text) as Answer;
  }

  return {
    post: call,
    get: call,
    close: () => agent.destroy(),
  };
}
