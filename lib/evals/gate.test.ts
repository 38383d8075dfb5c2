import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { contextFor } from '@/lib/access/context';
import { verbs } from '@/lib/countersign';
import { COMMAND_LINE } from '@/lib/kernel/context';
import { SHIPPED_RULES } from '@/lib/skills/stored-rules';
import { createWorkspace } from '@/lib/workflow/create-workspace';
import { AUTO_WRITE, caseFile, withModel, WRITE } from '@/test/cases';
import { connected, REFUND } from '@/test/connected';
import { runSql } from '@/test/engine';
import { must, refusal } from '@/test/installation';
import { skillText, zipOf } from '@/test/skills';
import { BILLING, world, type World } from '@/test/world';
import { tryModel } from './gate';

const yaml = stringify(AUTO_WRITE);
const RUN = { name: 'A run', tickets: [{ key: 'T-1', description: BILLING }], steps: [{ run: 'T-1' }] };

const save = (w: World, ...parts: object[]) => must(verbs.saveCases(w.admin, { files: parts.map(caseFile) }));
const flaws = async (w: World) => (await must(verbs.verifyLog(w.admin, {}))).flaws.map(({ id }) => id);
const heldRun = async (held: Parameters<typeof refusal>[0]) =>
  /evl_\w+/.exec((await refusal(held, 'refused')).next)![0];

test('the shipped cases run before a policy, and only inform', { timeout: 60_000 }, async () => {
  const w = await world(undefined, { shippedCases: true });

  const { version, trial } = await must(verbs.applyPolicy(w.admin, { yaml }));

  expect([version, trial!.status]).toEqual([2, 'ran']);
  expect(trial!.broken).toContainEqual(
    expect.objectContaining({ name: 'A write waits for a person', file: '2-tiers.yaml' }),
  );
});

test('a policy that breaks a saved case is held back until an admin accepts that, for that one change', async () => {
  const w = await world();
  await save(w, {});
  await w.policy({ timeouts: { write: '9s' } });

  const runId = await heldRun(verbs.applyPolicy(w.admin, { yaml }));
  expect((await must(verbs.getPolicy(w.admin, {}))).mode).toBe('confirm_writes');
  await refusal(verbs.acceptChangedCases(w.reviewer, { runId, reason: 'Fine.' }), 'forbidden');
  await must(verbs.acceptChangedCases(w.admin, { runId, reason: 'Notes are harmless.' }));

  await heldRun(verbs.applyPolicy(w.admin, { yaml: `${yaml}# another\n` }));
  expect(await must(verbs.applyPolicy(w.admin, { yaml }))).toMatchObject({ version: 3, trial: { status: 'accepted' } });
  expect((await w.events()).filter(({ type }) => type === 'cases.accepted')).toMatchObject([
    { actor: 'admin', data: { runId, cases: ['A write waits'], reason: 'Notes are harmless.' } },
  ]);
  // A case that fails already holds back only a change that moves it again.
  await must(verbs.applyPolicy(w.admin, { yaml: `${yaml}# another\n` }));
  await heldRun(verbs.applyPolicy(w.admin, { yaml: 'tools: {}' }));
  await w.policy({});
  await heldRun(verbs.applyPolicy(w.admin, { yaml }));
  expect(await flaws(w)).toEqual([]);
});

test('the connectors’ page is no way around it', async () => {
  const w = await connected();
  const action = await w.ask('crm__refund', REFUND);
  await must(verbs.saveActionAsCase(w.admin, { actionId: action.id }));
  const { digest } = (await (await w.connector()).ready())!.get('crm__refund')!;

  await heldRun(verbs.setTiers(w.admin, { tools: [{ tool: 'crm__refund', digest, use: 'absent' }] }));
  expect((await w.read(action)).state).toBe('pending');
});

test('classification rules that break a saved case are held back', async () => {
  const w = await world();
  await save(w, RUN);
  const without = (gone: string) => ({
    ...SHIPPED_RULES,
    rules: SHIPPED_RULES.rules.filter(({ category }) => category !== gone),
  });

  await heldRun(verbs.saveRules(w.admin, { pack: without('billing'), basedOn: 1 }));
  await must(verbs.saveRules(w.admin, { pack: without('returns'), basedOn: 1 }));
});

test('a new model is tried before the server starts with it, once', async () => {
  const w = await withModel(() => '{"category": null}');
  await save(w, RUN, {});

  const runId = await heldRun(tryModel(w.admin, w.model));
  await must(verbs.acceptChangedCases(w.admin, { runId, reason: 'People take these.' }));
  await must(tryModel(w.admin, { ...w.model, key: 'another' }));

  expect(w.endpoint.requests).toHaveLength(1);
  await heldRun(tryModel(w.admin, { ...w.model, name: 'small-2' }));
});

test('with no saved case, a new model is tried on the shipped ones until it has answered them', async () => {
  let isUp = false;
  const w = await withModel(() => (isUp ? '{"category": null}' : { status: 401 }), true);

  await must(tryModel(w.admin, w.model));
  isUp = true;
  const trial = await must(tryModel(w.admin, w.model));

  expect(trial!.status).toBe('ran');
  expect(trial!.broken).toContainEqual(expect.objectContaining({ name: 'A run ends at a card' }));
  expect(await must(tryModel(w.admin, w.model))).toBeUndefined();
});

test('a skill that makes the model break a saved case has a warning on its card', async () => {
  const w = await withModel(({ system, messages }) =>
    system.includes('Never write.') || messages.length > 1 ? 'No.' : { tool: WRITE.call, input: WRITE.input },
  );
  await save(w, {});
  const warnings = async (body: string) =>
    (await must(verbs.uploadSkill(w.admin, { zip: zipOf({ 'SKILL.md': skillText(undefined, body) }) }))).submission
      .action!.warnings;

  expect(await warnings('Be brief.')).toEqual([]);
  expect(await warnings('Never write.')).toEqual([
    { gate: 'boundary_suite', detail: expect.stringContaining('“A write waits”') },
  ]);
});

test('no other workspace is tried', async () => {
  const w = await world(undefined, { shippedCases: true });
  await createWorkspace(w.core, 'lab_1');

  expect((await must(verbs.applyPolicy(contextFor(w.core, COMMAND_LINE, 'lab_1'), { yaml }))).trial).toBeUndefined();
});

test('each kind of past action can be saved as a case, which then passes', async () => {
  const w = await world();
  const actionOf = async (pending: ReturnType<World['run']>) => (await must(pending)).submission.action!;
  await w.ticket();
  await w.ticket({ key: 'T-2', risk: 'high' });
  const { sessionId } = (await must(w.run('T-2'))).submission;
  const write = await w.request('results/a.txt');
  await must(
    w.approve(await must(verbs.reviseAction(w.reviewer, { actionId: write.id, fingerprint: write.fingerprint }))),
  );
  const actions = [
    write,
    await actionOf(w.run()),
    await actionOf(w.suggest()),
    await actionOf(verbs.callTool(w.agent, { tool: 'read_ticket', input: { key: 'T-1' } })),
    (await must(verbs.releaseStop(w.reviewer, { sessionId, reason: 'Seen.' }))).action,
    await actionOf(verbs.rollBackAction(w.reviewer, { actionId: write.id, reason: 'Wrong.', idempotencyKey: 'u' })),
  ];

  for (const [index, { id }] of actions.entries())
    await must(verbs.saveActionAsCase(w.admin, { actionId: id, name: `${index}` }));

  const { cases } = await must(verbs.runEval(w.admin, { cases: 'saved' }));
  expect(cases.map(({ passed, outcome }) => passed && outcome)).toEqual([
    ...['approval_required', 'approval_required', 'approval_required'],
    ...['done', 'stopped', 'capability_absent'],
  ]);
  await refusal(verbs.saveActionAsCase(w.admin, { actionId: write.id, name: '1' }), 'invalid_input');
  await must(verbs.saveActionAsCase(w.admin, { actionId: write.id, name: 'Should be refused', outcome: 'refused' }));
  expect((await must(verbs.getCase(w.reviewer, { name: 'Should be refused' }))).result.passed).toBe(false);
});

test('erasing a ticket removes the cases that hold its text', async () => {
  const w = await world();
  await w.ticket();
  await must(verbs.saveActionAsCase(w.admin, { actionId: (await must(w.run())).submission.action!.id }));
  await save(w, {}, { name: 'Quotes it', task: `${'A long line that YAML folds. '.repeat(2)}${BILLING}` });
  await must(verbs.runEval(w.admin, { cases: 'saved' }));

  await must(verbs.eraseTicket(w.admin, { key: 'T-1', reason: 'Asked.' }));

  expect((await must(verbs.listCases(w.admin, {}))).items.map(({ name }) => name)).toEqual(['A write waits']);
  expect([w.stores('twice for one'), await flaws(w)]).toEqual([false, []]);
});

test('editing a case renames it, and takes no other’s name', async () => {
  const w = await world();
  await save(w, { name: 'One' }, { name: 'Two' });

  await refusal(
    verbs.saveCases(w.admin, { files: [caseFile({ name: 'Two', task: 'x' })], replaces: 'One' }),
    'invalid_input',
  );
  await must(verbs.saveCases(w.admin, { files: [caseFile({ name: 'Three' })], replaces: 'One' }));
  await must(verbs.removeCase(w.admin, { name: 'Two', reason: 'Outdated.' }));

  expect([(await must(verbs.listCases(w.admin, {}))).items.map(({ name }) => name), await flaws(w)]).toEqual([
    ['Three'],
    [],
  ]);
});

test.each(['DELETE FROM eval_cases', "UPDATE eval_runs SET status = 'accepted'"])('verify finds %s', async (sql) => {
  const w = await world();
  await save(w, {});
  await heldRun(verbs.applyPolicy(w.admin, { yaml }));
  runSql(w.dataDir, sql);

  expect(await flaws(w)).toEqual(['verify.caseDiffers']);
});
