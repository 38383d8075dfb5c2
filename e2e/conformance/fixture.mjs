// The tools that the conformance suite expects a server to have, as an upstream over stdio.
import { setTimeout as sleep } from 'node:timers/promises';
import { Server } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

const text = (words) => ({ type: 'text', text: words });
const image = {
  type: 'image',
  mimeType: 'image/png',
  data: Buffer.from('\x89PNG\r\n\x1a\n', 'latin1').toString('base64'),
};
const audio = { type: 'audio', mimeType: 'audio/wav', data: Buffer.from('RIFF\x04\0\0\0WAVE').toString('base64') };
const resource = { type: 'resource', resource: { uri: 'test://note', mimeType: 'text/plain', text: 'A note.' } };
const answers = (...content) => ({ run: () => ({ content }) });
const string = { type: 'string' };

let edition = 1;

export const FIXTURES = {
  test_simple_text: answers(text('Some text.')),
  test_image_content: answers(image),
  test_audio_content: answers(audio),
  test_embedded_resource: answers(resource),
  test_multiple_content_types: answers(text('Three kinds:'), image, resource),
  test_logging_tool: answers(text('Nothing was logged.')),
  test_streaming_elicitation: answers(text('Nothing was asked.')),
  test_error_handling: { run: () => ({ content: [text('It failed, as asked.')], isError: true }) },
  test_tool_with_progress: {
    async run({ mcpReq }) {
      for (const progress of [0, 50, 100]) {
        const { progressToken } = mcpReq._meta;
        await mcpReq.notify({ method: 'notifications/progress', params: { progressToken, progress, total: 100 } });
        await sleep(50);
      }
      return { content: [text('Finished.')] };
    },
  },
  changing: { ...answers(text('Changed.')), description: () => `Edition ${edition}.` },
  test_trigger_tool_change: {
    async run(_, server) {
      edition++;
      await server.sendToolListChanged();
      return { content: [text('A tool has changed.')] };
    },
  },
  test_custom_headers: {
    ...answers(text('Routed.')),
    inputSchema: {
      type: 'object',
      properties: { region: { ...string, 'x-mcp-header': 'Region' } },
      required: ['region'],
    },
  },
  json_schema_2020_12_tool: {
    ...answers(text('Valid.')),
    inputSchema: {
      $schema: 'https://json-schema.org/draft/2020-12/schema',
      type: 'object',
      $defs: { address: { $anchor: 'addressDef', type: 'object', properties: { street: string, city: string } } },
      properties: {
        name: string,
        address: { $ref: '#/$defs/address' },
        contactMethod: string,
        phone: string,
        email: string,
      },
      allOf: [{ anyOf: [{ required: ['phone'] }, { required: ['email'] }] }],
      if: { properties: { contactMethod: { const: 'phone' } }, required: ['contactMethod'] },
      then: { required: ['phone'] },
      else: { required: ['email'] },
      additionalProperties: false,
    },
  },
};

function createServer() {
  const server = new Server({ name: 'fixture', version: '1.0.0' }, { capabilities: { tools: { listChanged: true } } });
  server.setRequestHandler('tools/list', () => ({
    tools: Object.entries(FIXTURES).map(([name, { description, inputSchema = { type: 'object' } }]) => ({
      name,
      description: description?.() ?? 'A fixture of the conformance suite.',
      inputSchema,
    })),
  }));
  server.setRequestHandler('tools/call', ({ params }, context) => FIXTURES[params.name].run(context, server));
  return server;
}

if (process.argv[1] === import.meta.filename) serveStdio(createServer);
