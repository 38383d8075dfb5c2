import { expect, test } from 'vitest';
import { install } from '@/test/installation';
import { verbs } from './countersign';
import type { Context } from './kernel/context';
import type { Result } from './kernel/problem';
import type { Role } from './kernel/roles';

const EVERYONE = [
  'getTicket',
  'listTickets',
  'getTicketVersions',
  'browseTickets',
  'countTicketsToRun',
  'countSamples',
  'getSkill',
  'getShippedRules',
  'listSkills',
  'getSkillFile',
  'listTools',
  'getAction',
  'listActions',
  'getSession',
  'getHalts',
  'awaitStanding',
  'getToolsVersion',
  'listTicketKeys',
];
const RUNS = ['runTicket', 'runNewTickets'];
const WRITES_TICKETS = [
  'saveTicket',
  'importTickets',
  'previewImport',
  'getOwnColumns',
  'tryRulesOnTickets',
  'findAnything',
];
const REVISES = ['reviseAction', 'withdrawAction', 'closeSession', 'answerQuestion'];
const WITHOUT_KEYS = ['enterSession', 'joinCall', 'joinSuggestion', 'repeatRequest'];
/** These act on the caller's own tokens, and are tested with them. */
const OWN = ['createToken', 'listTokens', 'revokeToken'];

async function allowedTo(context: Context) {
  const allowed = [];
  for (const [name, verb] of Object.entries(verbs)) {
    if (!('needs' in verb) || OWN.includes(name)) continue;
    // The role is checked before the input, so input that no verb accepts shows it and changes nothing.
    const result = await (verb as (context: Context, input: unknown) => Promise<Result<unknown>>)(context, {
      unknown: true,
    });
    if (!result.ok && result.problem.code === 'invalid_input') allowed.push(name);
    else expect([name, result]).toMatchObject([name, { problem: { code: 'forbidden' } }]);
  }
  return allowed.sort();
}

test.each<[Role, string[]]>([
  ['agent', [...EVERYONE, ...RUNS, ...REVISES, ...WITHOUT_KEYS, 'postSuggestion', 'callTool', 'openSession']],
  ['intake', [...EVERYONE, ...RUNS, ...WRITES_TICKETS]],
])('the %s role reaches these verbs and no others', async (role, expected) => {
  expect(await allowedTo(await (await install()).actor(role, 'caller'))).toEqual(expected.sort());
});

test('an auditor only reads, and a reviewer neither suggests nor administers', async () => {
  const { actor, reviewer } = await install();

  expect(
    (await allowedTo(await actor('auditor'))).filter(
      (name) => !/^(get|list|browse|count|check|try|await|export|verify|find)/.test(name),
    ),
  ).toEqual([]);
  const allowed = await allowedTo(reviewer);
  expect(allowed).toEqual(
    expect.arrayContaining([...RUNS, ...WRITES_TICKETS, ...REVISES, 'decideAction', 'releaseStop', 'halt']),
  );
  expect(
    allowed.filter((name) =>
      ['postSuggestion', 'callTool', 'applyPolicy', 'saveRules', 'createInvitation'].includes(name),
    ),
  ).toEqual([]);
});
