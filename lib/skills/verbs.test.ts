import { expect, test } from 'vitest';
import { digestOf } from '@/lib/kernel/digest';
import { install, must, refusal } from '@/test/installation';
import type { RulePack } from './pack';
import { SHIPPED_RULES, storeRules } from './stored-rules';
import { getShippedRules, getSkill, saveRules, tryRules } from './verbs';

const EDITED: RulePack = {
  ...SHIPPED_RULES,
  categories: [
    ...SHIPPED_RULES.categories,
    { id: 'jobs', label: { en: 'Jobs' }, recommendation: { en: 'Pass it on.' } },
  ],
  rules: [...SHIPPED_RULES.rules, { id: 'JOB-01', category: 'jobs', strength: 'strong', any: ['hiring'] }],
};
const description = 'Are you hiring designers?';

async function installWithRules() {
  const installation = await install();
  const { core, admin } = installation;
  const version = await core.store.write(admin.workspaceId, (tx) => storeRules(tx, admin, SHIPPED_RULES));
  return { ...installation, version };
}

test('an agent can read the contract, the categories and the rules', async () => {
  const { agent, version } = await installWithRules();

  expect(await must(getSkill(agent, {}))).toEqual({
    name: 'classify-ticket',
    contract: expect.objectContaining({ version: '1.0.0' }),
    rulesVersion: version,
    ...SHIPPED_RULES,
  });
});

test('a saved pack is logged by its digest, and holds for the next request', async () => {
  const { admin, events, version } = await installWithRules();
  expect(await must(tryRules(admin, { description }))).toMatchObject({ ok: false });

  const saved = await must(saveRules(admin, { pack: EDITED, basedOn: version }));

  expect(saved).toEqual({ rulesVersion: version + 1, changed: true });
  expect((await events()).at(-1)).toMatchObject({
    type: 'rules.saved',
    actor: 'admin',
    data: { version: version + 1, digest: digestOf(EDITED) },
  });
  expect(await must(tryRules(admin, { description }))).toMatchObject({ suggestion: { category: 'jobs' } });
});

test('saving what is already current makes no version, even on a second click', async () => {
  const { admin, events, version } = await installWithRules();
  await must(saveRules(admin, { pack: EDITED, basedOn: version }));
  const before = await events();

  for (const basedOn of [version, version + 1]) {
    expect(await must(saveRules(admin, { pack: EDITED, basedOn }))).toEqual({
      rulesVersion: version + 1,
      changed: false,
    });
  }
  expect(await events()).toEqual(before);
});

test('of two edits of one version, the second is stale', async () => {
  const { admin, actor, version } = await installWithRules();
  const other = await actor('admin', 'other');

  const first = saveRules(other, { pack: EDITED, basedOn: version });
  const second = saveRules(admin, { pack: { ...SHIPPED_RULES, minLength: 20 }, basedOn: version });

  await must(first);
  expect((await refusal(second, 'stale')).detail).toContain('saved by other');
  expect(await must(getSkill(admin, {}))).toMatchObject({ rulesVersion: version + 1, ...EDITED });
});

test('only an admin saves, and only a sound pack with no credential in it', async () => {
  const { admin, reviewer, agent, version: basedOn } = await installWithRules();
  const withPhrase = (phrase: string) => ({ ...EDITED, rules: [{ ...EDITED.rules[0]!, any: [phrase] }] });

  await refusal(saveRules(reviewer, { pack: EDITED, basedOn }), 'forbidden');
  await refusal(saveRules(agent, { pack: EDITED, basedOn }), 'forbidden');
  await refusal(saveRules(admin, { pack: withPhrase(' '), basedOn }), 'invalid_input');
  await refusal(saveRules(admin, { pack: withPhrase('password: hunter2024'), basedOn }), 'secret_in_input');
  expect((await must(getSkill(admin, {}))).rulesVersion).toBe(basedOn);
  await must(saveRules(admin, { pack: withPhrase('password is wrong'), basedOn }));
});

test('the test bench runs a draft and stores nothing', async () => {
  const { admin, reviewer, events, version } = await installWithRules();
  const before = await events();

  expect(await must(tryRules(admin, { description, pack: EDITED }))).toMatchObject({
    suggestion: { category: 'jobs' },
    matches: [{ ruleId: 'JOB-01', spans: [[8, 14]] }],
  });
  expect(await must(tryRules(reviewer, { description: '' }))).toMatchObject({ why: { id: 'skill.tooShort' } });
  expect(await must(getSkill(reviewer, {}))).toMatchObject({ rulesVersion: version, ...SHIPPED_RULES });
  expect(await events()).toEqual(before);
});

test('the test bench refuses an agent, a broken draft and a credential', async () => {
  const { admin, reviewer, agent } = await installWithRules();

  await refusal(tryRules(agent, { description }), 'forbidden');
  await refusal(tryRules(admin, { description, pack: { ...EDITED, categories: [] } }), 'invalid_input');
  await refusal(tryRules(reviewer, { description: `My token is ${agent.token}` }), 'secret_in_input');
});

test('only an admin tries a draft, while anyone who audits tries the saved rules', async () => {
  const { reviewer, actor } = await installWithRules();

  for (const other of [reviewer, await actor('auditor', 'audrey')]) {
    await refusal(tryRules(other, { description, pack: EDITED }), 'forbidden');
    expect(await must(tryRules(other, { description }))).toMatchObject({ why: { id: 'skill.unmatched' } });
  }
});

test('the shipped pack can still be read after the workspace has changed its own', async () => {
  const { admin, version } = await installWithRules();
  await must(saveRules(admin, { pack: EDITED, basedOn: version }));

  expect(await must(getShippedRules(admin, {}))).toEqual(SHIPPED_RULES);
});
