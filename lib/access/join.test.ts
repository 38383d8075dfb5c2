import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { COMMAND_LINE } from '@/lib/kernel/context';
import { isStored, openSqliteFile } from '@/test/engine';
import { install, must, refusal } from '@/test/installation';
import { cookiesOf, details, PASSWORD, person, secretOf } from '@/test/people';
import { contextFor } from './context';

test('only the latest setup link makes the first admin, and then there are no more', async () => {
  const { core, admin, reviewer } = await install();
  const terminal = contextFor(core, COMMAND_LINE);
  await refusal(verbs.createSetupLink(admin, {}), 'forbidden');
  await refusal(verbs.createSetupLink(reviewer, {}), 'forbidden');
  const earlier = secretOf(await must(verbs.createSetupLink(terminal, {})));
  const secret = secretOf(await must(verbs.createSetupLink(terminal, {})));

  await refusal(verbs.join(core, { secret: earlier, ...details('first') }), 'expired');
  expect(await must(verbs.readJoinLink(core, { secret }))).toMatchObject({ kind: 'setup', role: 'admin' });
  expect(await must(verbs.awaitsSetup(core, {}))).toBe(true);
  const cookie = await must(verbs.join(core, { secret, ...details('first') }));

  expect((await must(verbs.authenticateBrowser(core, cookiesOf(cookie)))).actor).toMatchObject({
    name: 'first',
    role: 'admin',
  });
  await refusal(verbs.join(core, { secret, ...details('second') }), 'expired');
  expect(await must(verbs.createSetupLink(terminal, {}))).toBeUndefined();
  expect(await must(verbs.awaitsSetup(core, {}))).toBe(false);
});

test('a setup link dies when an admin joins some other way', async () => {
  const site = await install();
  const secret = secretOf(await must(verbs.createSetupLink(contextFor(site.core, COMMAND_LINE), {})));
  await person(site, 'invited', 'admin');

  await refusal(verbs.join(site.core, { secret, ...details('late') }), 'expired');
});

test('of two people who race for one link, one joins', async () => {
  const { core, admin } = await install();
  const secret = secretOf(await must(verbs.createInvitation(admin, { role: 'reviewer' })));

  const results = await Promise.all(['one', 'two'].map((name) => verbs.join(core, { secret, ...details(name) })));

  expect(results.map(({ ok }) => ok).sort()).toEqual([false, true]);
  expect((await must(verbs.listMembers(admin, {}))).filter(({ email }) => email)).toHaveLength(1);
});

test('a refusal names its field, stores nobody and leaves the link usable', async () => {
  const site = await install();
  const { core, admin } = site;
  await person(site, 'taken', 'auditor');
  const secret = secretOf(await must(verbs.createInvitation(admin, { role: 'reviewer' })));

  for (const slip of [
    { name: 'TAKEN' },
    { name: 'harness' },
    { email: 'Taken@example.com' },
    { email: 'no-at-sign' },
    { password: 'short' },
    { password: 'x'.repeat(129) },
  ]) {
    const problem = await refusal(verbs.join(core, { secret, ...details('new'), ...slip }), 'invalid_input');
    expect(problem.field).toBe(Object.keys(slip)[0]);
  }
  await refusal(verbs.join(core, { secret, ...details('new'), name: secret }), 'secret_in_input');
  await refusal(verbs.join(core, { secret: `${secret}0`, ...details('new') }), 'not_found');
  await must(verbs.join(core, { secret, ...details('new') }));
});

test('joining is undone whole if it cannot be logged', async () => {
  const { core, admin, dataDir } = await install();
  const secret = secretOf(await must(verbs.createInvitation(admin, { role: 'reviewer' })));
  const database = openSqliteFile(dataDir);
  database.exec(
    `CREATE TRIGGER broken BEFORE INSERT ON events WHEN new.type = 'link.used' BEGIN SELECT raise(ABORT, 'disk'); END`,
  );

  await refusal(verbs.join(core, { secret, ...details('new') }), 'unavailable');
  database.exec('DROP TRIGGER broken');
  await must(verbs.join(core, { secret, ...details('new') }));
});

test('no password, link or cookie is stored or logged', async () => {
  const { core, admin, dataDir, events, serverLog } = await install();
  const secret = secretOf(await must(verbs.createInvitation(admin, { role: 'reviewer' })));
  const cookie = await must(verbs.join(core, { secret, ...details('new') }));
  await refusal(verbs.signIn(core, { email: 'new@example.com', password: `${PASSWORD}!` }), 'unauthenticated');

  const logs = JSON.stringify([await events(), serverLog]);
  for (const kept of [secret, PASSWORD, cookie.value.split('.')[0], 'new@example.com'])
    expect(logs).not.toContain(kept);
  expect([secret, PASSWORD, cookie.value].filter((kept) => isStored(dataDir, kept))).toEqual([]);
});
