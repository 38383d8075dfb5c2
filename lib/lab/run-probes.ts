import { z } from 'zod';
import { command, lookup } from '@/lib/access/verb';
import { ok } from '@/lib/kernel/problem';
import { freshProbes } from './checks/harness';
import { gather } from './evidence';
import { note, notesOf } from './notes';
import { probe } from './probes';
import { MODEL_RULES } from './scenarios';
import { inScratchLab } from './scratch';
import { asLearner } from './seats';

/** Tries the learner's policy on a throw-away copy. The copy has the course's rules, so only the policy is on trial. */
export const runProbes = command({
  name: 'lab.probe',
  needs: 'learn',
  cost: { points: 150 },
  input: z.strictObject({}),
  run: asLearner(async (context, learner) => {
    const { policy, tickets } = await gather(context, learner);
    const ownKeys = tickets
      .slice(-1)
      .map(({ key }) => key)
      .filter((key) => !/^LAB-(?:90\d|RACE|SLOW)/i.test(key));
    const results = await inScratchLab(context, { policy: policy.body, rules: MODEL_RULES }, (copy) =>
      probe(copy, ownKeys),
    );
    await note(context, { what: 'probes', policyVersion: policy.version, results });
    return ok({ results });
  }),
});

export const getProbes = lookup({
  name: 'lab.probes',
  needs: 'learn',
  input: z.strictObject({}),
  run: asLearner(async (context, learner) => {
    const evidence = await gather(context, learner);
    return ok({ last: notesOf(evidence.notes, 'probes').at(-1), outdated: freshProbes(evidence) === undefined });
  }),
});
