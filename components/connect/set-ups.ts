export const CLIENTS = ['claudeCode', 'cursor', 'aiSdk', 'openaiAgents', 'curl'] as const;

export type ClientName = (typeof CLIENTS)[number];

/** What a client needs pasted: into a terminal, into a file, or both. */
export interface SetUp {
  shell?: string;
  file?: string;
}

export interface Target {
  origin: string;
  token: string;
  /** What to ask a model for, so that it makes a call. */
  prompt: string;
  /** Whether the policy gives agents `write_result`, which the examples otherwise leave alone. */
  writes: boolean;
}

function inShell(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

export function setUpsFor({ origin, token, prompt, writes }: Target): Record<ClientName, SetUp> {
  const url = `${origin}/mcp`;
  const header = inShell(`Authorization: Bearer ${token}`);
  const withPackages = (packages: string): string =>
    `npm install ${packages}\nexport COUNTERSIGN_TOKEN=${inShell(token)}`;
  const headers = 'headers: { Authorization: `Bearer ${process.env.COUNTERSIGN_TOKEN}` }';
  const write = { tool: 'write_result', input: { path: 'results/hello.txt', content: 'Hello' } };
  return {
    // The header goes last, because that option takes every word that follows it.
    claudeCode: { shell: `claude mcp add --transport http countersign ${inShell(url)} \\\n  --header ${header}` },
    cursor: {
      file: JSON.stringify(
        { mcpServers: { countersign: { url, headers: { Authorization: `Bearer ${token}` } } } },
        null,
        2,
      ),
    },
    aiSdk: {
      shell: withPackages('ai @ai-sdk/mcp'),
      file: `import { createMCPClient } from "@ai-sdk/mcp";
import { generateText, stepCountIs } from "ai";

const countersign = await createMCPClient({
  transport: {
    type: "http",
    url: ${JSON.stringify(url)},
    ${headers},
  },
});
const { text } = await generateText({
  model,
  tools: await countersign.tools(),
  stopWhen: stepCountIs(10),
  prompt: ${JSON.stringify(prompt)},
});
console.log(text);
await countersign.close();`,
    },
    openaiAgents: {
      shell: withPackages('@openai/agents zod@4'),
      file: `import { Agent, MCPServerStreamableHttp, run } from "@openai/agents";

const countersign = new MCPServerStreamableHttp({
  name: "countersign",
  url: ${JSON.stringify(url)},
  requestInit: {
    ${headers},
  },
});
await countersign.connect();
const agent = new Agent({ name: "Assistant", mcpServers: [countersign] });
const result = await run(agent, ${JSON.stringify(prompt)});
console.log(result.finalOutput);
await countersign.close();`,
    },
    curl: {
      shell: writes
        ? `curl ${inShell(`${origin}/api/v1/actions`)} \\\n  -H ${header} \\\n  -H 'Idempotency-Key: hello' \\\n  -d ${inShell(JSON.stringify(write))}`
        : `curl -X POST ${inShell(`${origin}/api/v1/sessions`)} \\\n  -H ${header}`,
    },
  };
}
