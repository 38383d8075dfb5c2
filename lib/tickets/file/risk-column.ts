import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { fold } from '@/lib/kernel/text';
import type { Risk } from '@/lib/kernel/ticket';
import { plainName } from './column-names';
import type { Columns } from './columns';
import type { Row } from './row';
import { isNoRisk, isNoValue, riskOf } from './words';

/** A row's risk level, or `undefined` where it states none. */
export type RiskReader = (cells: string[]) => Result<Risk | undefined>;

interface Helpdesk {
  /** Columns that no other helpdesk has. */
  marks: string[];
  /** What 1, 2, 3… mean in each of its columns. */
  scales: Record<string, Risk[]>;
}

const DOWN_FROM_1: Risk[] = ['high', 'high', 'medium', 'low', 'low'];

/** These export their priorities as numbers, and do not count in the same direction. */
const HELPDESKS: Record<string, Helpdesk> = {
  Freshdesk: { marks: ['frdueby', 'frescalated'], scales: { priority: ['low', 'medium', 'high', 'high'] } },
  ServiceNow: {
    marks: ['sysid', 'sysupdatedon', 'syscreatedon', 'callerid', 'assignmentgroup'],
    scales: { priority: DOWN_FROM_1, urgency: ['high', 'medium', 'low'], severity: ['high', 'medium', 'low'] },
  },
  ZenTao: {
    marks: ['bug编号', 'bug編號', 'bug标题', 'bug標題', '由谁创建', '重现步骤', 'reprosteps', 'openedbuild', 'pri'],
    scales: Object.fromEntries(
      ['priority', 'pri', 'severity', '优先级', '優先級', '严重程度', '嚴重程度'].map((name) => [name, DOWN_FROM_1]),
    ),
  },
};

/** A label such as `P1` or `priority: high`. A bare `major` or `minor` is as likely to be about a release. */
const PRIORITY_LABEL = /^p\d$|priority|risk|优先级|風險|风险/i;

/** GitHub has no priority but what a label says. Of several, the highest counts. */
function fromLabels(labels: string): Risk | undefined {
  const risks = labels.split(', ').flatMap((label) => (PRIORITY_LABEL.test(label) ? riskOf(label) : []));
  return (['high', 'medium', 'low'] as const).find((risk) => risks.includes(risk));
}

export function riskReader(header: Row, columns: Columns, riskWords: Record<string, Risk> = {}): RiskReader {
  const names = header.cells.map(plainName);
  const column = columns.risk;
  if (column === undefined) {
    const labels = names.includes('number') ? names.indexOf('labels') : -1;
    return (cells) => ok(labels < 0 ? undefined : fromLabels(cells[labels] ?? ''));
  }

  const scales = Object.values(HELPDESKS).find(({ marks }) => marks.some((mark) => names.includes(mark)))?.scales;
  const scale = Object.entries(scales ?? {}).find(([name]) => name === names[column])?.[1];
  const chosen = new Map(Object.entries(riskWords).map(([word, risk]) => [fold(word), risk]));
  return (cells) => {
    const word = cells[column] ?? '';
    const risk = (chosen.size > 0 ? chosen.get(fold(word)) : undefined) ?? riskOf(word, scale);
    if (risk || isNoValue(word) || isNoRisk(word) || (scale && word === '0')) return ok(risk);
    return refuse('invalid_input', 'import.unknownRisk', { seen: echo(word, 60) });
  };
}
