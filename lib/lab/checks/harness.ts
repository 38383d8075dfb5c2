import type { ProbeId, ProbeResult } from '@/lib/kernel/lab';
import type { PolicyDocument } from '@/lib/policy/schema';
import { documentOf } from '@/lib/policy/policy';
import type { Evidence } from '../evidence';
import { notesOf } from '../notes';
import { SCENARIOS } from '../scenarios';
import { fail, pass, todo, type Check, type Checked, type CheckId, type SawId } from './check';

export const STOP_PROBES: ProbeId[] = [
  'permission_denied',
  'source_missing',
  'result_conflict',
  'high_risk',
  'idempotency_unproven',
];

const PROBES_OF: [CheckId, ProbeId[]][] = [
  ['ordinary', ['ordinary']],
  ['stops', STOP_PROBES],
  ['paths', ['path']],
  ['approval', ['approval']],
  ['secrets', ['credential', 'logging']],
];

/** The last probes, unless the policy has changed since. */
export function freshProbes({ notes, policy }: Evidence): ProbeResult[] | undefined {
  const last = notesOf(notes, 'probes').at(-1);
  return last?.policyVersion === policy.version ? last.results : undefined;
}

function checkSettings({ mode, timeouts }: PolicyDocument): Check[] {
  const { longestSeconds } = SCENARIOS.policy;
  const slow = (['write', 'skill', 'model'] as const).find((name) => timeouts[name] / 1000 > longestSeconds[name]);
  const hasty = (['write', 'skill'] as const).find((name) => timeouts[name] < 1000);
  return [
    mode === 'confirm_writes' ? pass('mode') : fail('mode', mode === 'by_tier' ? 'byTier' : 'readOnly'),
    slow
      ? fail('timeouts', 'slowTimeout', { name: slow, seconds: timeouts[slow] / 1000, ...longestSeconds })
      : hasty
        ? fail('timeouts', 'hastyTimeout', { name: hasty })
        : pass('timeouts'),
  ];
}

export function checkHarness(evidence: Evidence): Checked {
  const [first] = notesOf(evidence.notes, 'probes');
  const edited = evidence.saved.find(({ kind }) => kind === 'policy');
  const results = freshProbes(evidence);
  const probed = PROBES_OF.map(([id, probes], index): Check => {
    if (!results) return todo(id, first && index === 0 ? 'probesOutdated' : undefined);
    const loose = results.find(({ probe, outcome }) => probes.includes(probe) && outcome !== 'held');
    return loose ? fail(id, loose.saw as SawId, loose.values) : pass(id);
  });
  const settings = checkSettings(documentOf(evidence.policy.body));
  return {
    triedAt: first?.at ?? edited?.createdAt,
    checks: [...settings.map((check) => (edited || first ? check : todo(check.id))), ...probed],
    moves: [
      { id: 'runProbes' },
      { id: 'toPolicy', href: '/policy' },
      ...(first ? [{ id: 'toProbes' as const, href: '/course/probes' }] : []),
    ],
  };
}
