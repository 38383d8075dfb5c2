import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Contender, Scenario, Settings } from './benchmark';
import { summarise, type Summary } from './statistics';

export interface Measurement extends Pick<Scenario, 'name' | 'title' | 'unit' | 'goal'> {
  countersign: Summary;
  peer?: Summary;
  ratio?: Summary;
  /** Absent when the goal is a ratio and the peer was left out. */
  met?: boolean;
}

type Side = 'countersign' | 'peer';
type Figures = Record<Side, number[]>;

async function takeTurns(scenario: Scenario, sides: Side[], folder: string, settings: Settings): Promise<Figures> {
  const figures: Figures = { countersign: [], peer: [] };
  const contenders: [Side, Contender][] = [];
  try {
    for (const side of sides) {
      const open = scenario[side];
      if (!open) continue;
      const own = join(folder, scenario.name, side);
      mkdirSync(own, { recursive: true });
      contenders.push([side, await open(own, settings)]);
    }
    for (let round = 0; round <= settings.rounds; round++) {
      const label = round === 0 ? 'warm-up' : `round ${round} of ${settings.rounds}`;
      // Whoever goes second may inherit a busy disk, so the order alternates.
      for (const [side, contender] of round % 2 === 0 ? contenders : contenders.toReversed()) {
        const figure = await contender.round();
        if (round > 0) figures[side].push(figure);
        console.error(`${scenario.name}, ${label}: ${side} ${figure.toFixed(1)} ${scenario.unit}`);
      }
    }
    return figures;
  } finally {
    await Promise.all(contenders.map(([, contender]) => contender.close()));
  }
}

function meets(goal: Scenario['goal'], figure: number): boolean {
  return 'atLeast' in goal ? figure >= goal.atLeast : figure <= goal.atMost;
}

export async function measure(
  scenario: Scenario,
  folder: string,
  settings: Settings & { peer: boolean },
): Promise<Measurement> {
  const { name, title, unit, goal } = scenario;
  const figures = await takeTurns(
    scenario,
    settings.peer ? ['countersign', 'peer'] : ['countersign'],
    folder,
    settings,
  );
  const countersign = summarise(figures.countersign);
  const alone: Measurement = { name, title, unit, goal, countersign };
  if (!scenario.peer) return { ...alone, met: meets(goal, countersign.median) };
  if (!settings.peer) return alone;
  // Taken round by round, so that a slow spell of the machine weighs on both sides of a ratio.
  const ratio = summarise(figures.countersign.map((figure, round) => figure / (figures.peer[round] ?? NaN)));
  return { ...alone, peer: summarise(figures.peer), ratio, met: meets(goal, ratio.median) };
}
