import type { Command } from 'commander';
import type { Certificate } from '@/lib/audit/certificate';
import { checkCertificate } from '@/lib/audit/check-certificate';
import { verbs } from '@/lib/countersign';
import { LIMITS } from '@/lib/kernel/limits';
import { valueOf } from './failure';
import { readText } from './files';
import { describeFlaw, printable, printFlaws } from './print';
import { withCore } from './with-core';

/** A card holds a file three times over, and JSON can take six bytes for one. */
const CERTIFICATE_BYTES = 32 * LIMITS.fileBytes;

function summarise({
  actionId,
  requestedBy,
  card,
  events,
  publicKey,
}: Certificate): [label: string, text: string | undefined][] {
  const approvals = events.filter(
    ({ type, data }) => type === 'action.decided' && data.verdict === 'approve' && data.revision === card.revision,
  );
  const done = events.findLast((event) => event.type === 'action.done');
  const ended = done?.type === 'action.done' ? done : undefined;
  const evidence = card.suggestion?.evidence;
  return [
    ['Action', `${actionId}, asked for by ${requestedBy}`],
    [
      'Ticket',
      card.ticket &&
        `${card.ticket.key}, version ${card.ticket.version}${card.erased ? ' (its text has been erased)' : ''}`,
    ],
    [
      'Evidence',
      evidence &&
        `${evidence.filter(({ status }) => status === 'verified').length} of ${evidence.length} found, for ${card.suggestion?.category}`,
    ],
    ['Change', `${card.tool} of ${card.scope.join(', ')}, under policy version ${card.policy.version}`],
    [
      'Approved',
      approvals.map(({ actor, at }) => `${actor} at ${at}`).join('; ') ||
        'by nobody: the policy had the tool on the auto tier',
    ],
    [
      ended?.data.why?.id === 'recovery.finding' ? `Found by ${ended.actor}` : card.outside ? 'Answered' : 'Read back',
      `${ended?.data.targetDigest ?? (card.outside ? (ended?.data.resultDigest ?? 'done') : 'no file')} at ${ended?.at}`,
    ],
    ['Rolled back', events.find(({ type }) => type === 'action.rolled_back')?.at],
    ['Signed by', publicKey],
  ];
}

function check(file: string, { key, json }: { key?: string; json: boolean }): void {
  const { flaws, certificate } = checkCertificate(readText(file, CERTIFICATE_BYTES), key);
  const verdict = certificate ? 'valid' : 'invalid';
  if (!certificate) process.exitCode = 1;
  if (json)
    return console.log(
      JSON.stringify({
        verdict,
        actionId: certificate?.actionId,
        publicKey: certificate?.publicKey,
        problems: flaws.map(describeFlaw),
      }),
    );
  console.log(verdict);
  printFlaws(flaws);
  for (const [label, text] of certificate ? summarise(certificate) : [])
    if (text) console.log(printable(`${`${label}:`.padEnd(12)} ${text}`));
  if (certificate && key === undefined)
    console.log(
      'Anyone can sign with a key of their own. Compare this key with the one on the Log page, or pass it with --key.',
    );
}

export function addCertificateCommands(program: Command): void {
  const certificate = program.command('certificate').description('the signed record of one write');
  certificate
    .command('export <action>')
    .description('print an action’s certificate')
    .action((actionId: string) =>
      withCore(async (context) =>
        console.log(JSON.stringify(valueOf(await verbs.getCertificate(context, { actionId })), null, 2)),
      ),
    );
  certificate
    .command('check <file>')
    .description('check a certificate, with no server and no data folder')
    .option('--key <key>', 'the public key that must have signed it')
    .option('--json', 'print the verdict as JSON', false)
    .action(check);
}
