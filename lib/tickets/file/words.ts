import { fold } from '@/lib/kernel/text';
import type { Risk, Source } from '@/lib/kernel/ticket';

const RISK_WORDS = byWord<Risk>({
  high: 'high highest veryhigh urgent critical blocker major severe emergency immediate p0 p1 高 最高 较高 較高 极高 極高 紧急 緊急 非常紧急 非常緊急 加急 严重 嚴重 致命 重要',
  medium: 'medium med mid normal moderate standard p2 中 中等 一般 普通 正常',
  low: 'low lowest verylow minor trivial planning p3 p4 p5 低 最低 较低 較低 极低 極低 轻微 輕微 次要 不紧急 不緊急',
});

const SOURCE_WORDS = byWord<Source>({
  synthetic: 'synthetic 合成 合成数据 合成數據 合成資料',
  public: 'public 公开 公開 公开数据 公開數據 公開資料',
  authorized: 'authorized authorised 授权 授權 已授权 已授權 授权数据 授權數據 授權資料',
});

/** What databases, spreadsheets and data frames write where there is no value. */
const NO_VALUE = /^(null|\(null\)|\\N|#?N\/A|NaN)$/i;
/** These could be a key or a text, but never a level. */
const NO_RISK = /^([-–—]+|none|na|not set|no priority|无|無|未设置|未設定|0?\(#0?\))$/i;

function byWord<Value extends string>(words: Record<Value, string>): Map<string, Value> {
  const values = Object.keys(words) as Value[];
  return new Map(values.flatMap((value) => words[value].split(' ').map((word) => [word, value] as const)));
}

export function isNoValue(cell: string): boolean {
  return cell === '' || NO_VALUE.test(cell);
}

export function isNoRisk(cell: string): boolean {
  return NO_RISK.test(cell);
}

/** A bare number needs a `scale`, the levels from 1 up: 1 is the lowest priority in Freshdesk and the highest in ZenTao. */
export function riskOf(cell: string, scale: readonly Risk[] = []): Risk | undefined {
  const known = RISK_WORDS.get(cell);
  if (known) return known;
  const word = fold(cell)
    // ZenTao writes a value's id after it.
    .replace(/\(#\w*\)$/, '')
    .replace(/[\s_\-–:.()/]/g, '')
    .replace(/^(risk|priority)|(risk|priority|风险|風險|优先级|優先級|级|級)$/g, '');
  if (/^\d$/.test(word)) return scale[Number(word) - 1];
  // In `1 - Critical` and `P2 High` the word says more than the number does.
  return RISK_WORDS.get(word) ?? RISK_WORDS.get(word.replace(/^p?\d|p?\d$/, ''));
}

/** Anything else in a source column is taken for a helpdesk's channel (email, phone), which marks nothing. */
export function sourceOf(cell: string): Source | undefined {
  return SOURCE_WORDS.get(fold(cell));
}
