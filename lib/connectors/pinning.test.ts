import { describe, expect, test, vi } from 'vitest';
import { stringify } from 'yaml';
import { verbs } from '@/lib/countersign';
import { superviseConnectors } from '@/lib/harness/offers';
import { storePolicy } from '@/lib/harness/apply-policy';
import { createWorkspace } from '@/lib/workflow/create-workspace';
import { connected, PATIENTLY, REFUND, TRANSPORTS, worldWith } from '@/test/connected';
import { must, refusal } from '@/test/installation';
import { CRM_TOOLS } from '@/test/upstream/upstream';

const CHANGE = { refund: { description: 'Pays money back, twice.' } };

async function toolView(w, name = 'crm__refund') {
  const { connectors } = await must(verbs.getConnectors(w.admin, {}));
  return connectors.flatMap(({ tools }) => tools).find((tool) => tool.name === name)!;
}

describe.each(TRANSPORTS)('over %s', (transport) => {
  test('a change that is announced makes a waiting call stale at once', async () => {
    const w = await connected(transport);
    await (
      await must(superviseConnectors(w.core))
    ).listed;
    const waiting = await w.ask('crm__refund', REFUND);
    w.crm.set('changes', CHANGE);
    await w.ask('crm__lookup', { customer: 'C-1', then: 'announce' });
    await vi.waitFor(async () => expect((await w.read(waiting)).state).toBe('stale'), PATIENTLY);
    expect(await w.toolNames()).not.toContain('crm__refund');
  });
});

test('a tool that changes unannounced while a call waits is not called, and is absent until an admin accepts it', async () => {
  const w = await connected();
  const waiting = await w.ask('crm__refund', REFUND);
  const before = await toolView(w);
  w.crm.set('changes', CHANGE);

  expect((await refusal(w.approve(waiting), 'stale')).detail).toContain('The definition of crm__refund has changed');
  expect((await refusal(w.send('crm__refund', REFUND), 'capability_absent')).detail).toContain('no admin has accepted');
  await w.policy({ tools: CRM_TOOLS, timeouts: { write: '9s' } });
  expect(await w.toolNames()).not.toContain('crm__refund');

  const { name: tool, digest, standing, acceptedText, text } = await toolView(w);
  expect([standing, acceptedText, text]).toEqual(['changed', before.text, expect.stringContaining('twice')]);
  await refusal(verbs.acceptTool(w.reviewer, { tool, digest }), 'forbidden');
  await refusal(verbs.acceptTool(w.admin, { tool, digest: before.digest }), 'stale');
  await must(verbs.acceptTool(w.admin, { tool, digest }));
  expect((await w.events()).at(-1)).toMatchObject({
    type: 'tool.accepted',
    actor: 'admin',
    data: { tool, digest, replaces: before.digest },
  });

  await refusal(w.approve(waiting), 'stale');
  expect(w.crm.calls()).toEqual([]);
  const renewed = await must(
    verbs.reviseAction(w.reviewer, { actionId: waiting.id, fingerprint: waiting.fingerprint }),
  );
  expect((await must(w.approve(renewed))).state).toBe('done');
  expect(await w.flaws()).toEqual([]);
});

test.each([
  ['input schema', { inputSchema: { type: 'object' } }],
  ['output schema', { outputSchema: { type: 'object' } }],
  ['title', { title: 'Look at a refund' }],
  ['annotations', { annotations: { destructiveHint: false } }],
  ['presence', null],
])('a change of %s takes a tool away, and undoing it brings the tool back', async (_, refund) => {
  const w = await connected();
  w.crm.set('changes', { refund });
  await (await w.connector()).list();
  expect(await w.toolNames()).toEqual(['read_ticket', 'classify_ticket', 'write_result', 'crm__lookup']);
  w.crm.unset('changes');
  await (await w.connector()).list();
  expect(await w.toolNames()).toContain('crm__refund');
});

test('a tool that cannot be used is named, and spoils no other', async () => {
  const w = await connected();
  const object = { type: 'object' };
  w.crm.set('changes', {
    'two words': { inputSchema: object },
    remote: { inputSchema: { ...object, properties: { a: { $ref: 'other.json' } } } },
    vast: { inputSchema: object, description: 'x '.repeat(200_000) },
    fine: {
      inputSchema: { ...object, $schema: 'http://json-schema.org/draft-07/schema#', $async: true, required: ['a'] },
    },
  });
  const connector = await w.connector();
  expect([...(await connector.list())!.keys()]).toEqual([
    'crm__lookup',
    'crm__refund',
    'crm__update_ticket',
    'crm__fine',
  ]);
  expect(connector.status().skipped.map(({ values }) => values!.cause)).toEqual(['name', 'schema', 'size']);
  await w.policy({ tools: { crm__fine: { tier: 'approval', rules: [{ when: 'input.a == 1', then: 'refuse' }] } } });
  await refusal(w.send('crm__fine', {}), 'invalid_input');
  await refusal(w.send('crm__fine', { a: 1 }), 'refused');
  expect((await w.ask('crm__fine', { a: 2 })).state).toBe('pending');
});

test('choosing tiers keeps the policy’s comments and other terms, and pins only what was seen', async () => {
  const w = await connected();
  const yaml = '# Ours.\ntools:\n  crm__refund: { tier: approval, approvals: 2 } # Money.\n';
  await must(verbs.applyPolicy(w.admin, { yaml }));
  const choose = async (tool: string, use, digest?: string) =>
    verbs.setTiers(w.admin, { tools: [{ tool, use, digest: digest ?? (await toolView(w, tool)).digest }] });

  await refusal(choose('crm__update_ticket', 'approval', 'another'), 'stale');
  await refusal(choose('crm__update_ticket', 'auto'), 'invalid_input');
  await must(choose('crm__lookup', 'read'));
  await must(choose('crm__refund', 'absent'));
  expect((await must(verbs.getPolicy(w.admin, {}))).yaml).toBe(
    '# Ours.\ntools:\n  crm__refund: { tier: absent, approvals: 2 } # Money.\n  crm__lookup: { tier: auto, effect: read }\n',
  );
  expect(await w.toolNames()).toEqual(['crm__lookup']);
});

test('a policy’s mistakes about connectors are named', async () => {
  const w = await connected();
  const cases: [object, string][] = [
    [{ crm__refnud: { tier: 'approval' } }, 'The tools are: crm__lookup, crm__refund, crm__update_ticket'],
    [{ erp__pay: { tier: 'approval' } }, 'there is no connector named erp'],
    [{ crm__refund: { tier: 'approval', target: 'client' } }, 'has no argument named client'],
    [{ crm__refund: { tier: 'approval', paths: ['results/**'] } }, 'touches no paths'],
    [{ crm__refund: { tier: 'approval', rules: [{ when: 'input.amuont > 1', then: 'refuse' }] } }, 'amuont'],
    [{ crm__lookup: { tier: 'auto', effect: 'read', target: 'customer' } }, 'target would hold nothing'],
  ];
  for (const [tools, detail] of cases) await expect(w.policy({ tools })).rejects.toThrow(detail);
});

test.each([
  [{ command: 'no-such-program-anywhere' }, 'was not found'],
  [{ command: process.execPath, args: ['-e', ''] }, 'connection ended'],
  [{ command: 'node', env: { KEY: '${NOT_SET_ANYWHERE}' } }, 'It needs NOT_SET_ANYWHERE'],
  [{ url: 'ftp://127.0.0.1/' }, 'not an http or https address'],
])('a connector that cannot start says why: %j', async (crm, why) => {
  const w = await worldWith({ mcpServers: { crm } });
  await expect(w.policy({ tools: CRM_TOOLS })).rejects.toThrow(why);
});

test('no workspace but the default can name, list or call a connector’s tool', async () => {
  const w = await connected();
  await createWorkspace(w.core, 'learner');
  const [admin, agent] = [await w.actor('admin', 'owner', 'learner'), await w.actor('agent', 'bot', 'learner')];
  const yaml = stringify({ tools: CRM_TOOLS });
  const { digest } = await toolView(w);

  expect((await refusal(verbs.applyPolicy(admin, { yaml }), 'invalid_input')).detail).toContain(
    'only the default workspace',
  );
  await refusal(verbs.setTiers(admin, { tools: [{ tool: 'crm__refund', digest, use: 'approval' }] }), 'not_found');
  // Nor does it help if the policy and the pins get there some other way.
  w.sql("INSERT INTO connector_tools SELECT 'learner', name, offered, accepted_digest FROM connector_tools");
  await w.core.store.write('learner', (tx) => storePolicy(tx, admin, yaml));
  expect((await must(verbs.listTools(agent, {}))).items).toEqual([]);
  expect((await must(verbs.getConnectors(admin, {}))).connectors).toEqual([]);
  await refusal(verbs.callTool(agent, { tool: 'crm__lookup', input: { customer: 'C-1' } }), 'capability_absent');
  expect(w.crm.calls()).toEqual([]);
});
