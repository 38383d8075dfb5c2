import { expect, onTestFinished, test } from 'vitest';
import { startCluster } from '@/test/postgres/cluster';
import { install } from './crash/installation';
import { killEitherNode } from './crash/two-nodes';

test('killing either of two nodes, and the database, loses no decision and doubles no effect', async () => {
  const cluster = await startCluster({ durable: true });
  onTestFinished(cluster.remove);
  const installation = await install(cluster.url);
  onTestFinished(() => installation.stop().then(installation.remove));

  const summary = await killEitherNode(installation, cluster, { kills: 4, seed: 1 });

  expect(summary).toMatchObject({ kills: 4, databaseRestarts: 2, violations: [] });
  expect(summary.cycles).toBeGreaterThan(10);
  expect(summary.unansweredCalls).toBeGreaterThan(0);
}, 300_000);
