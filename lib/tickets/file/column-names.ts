import { fold } from '@/lib/kernel/text';
import { FIELDS, type Field } from '@/lib/kernel/ticket';

const MAX_NAME_CHARS = 80;

/**
 * Each field's names, best first. Names in one string rank alike. The key that people quote ranks above an internal
 * id, and a row counter (`No.`, `序号`) is no key at all, since the next file would reuse it for other tickets.
 */
const NAMES: Record<Field, string[]> = {
  key: [
    'key, issue key, ticket key',
    'ticket number, ticket no, case number, issue number, incident number, 工单编号, 工單編號, 工单号, 工單號, 工单号码, 工單號碼',
    'number, display id, 问题编号, 問題編號, 问题关键字, 問題關鍵字, bug编号, bug編號, 案件编号, 案件編號',
    'work item key, 事务密钥, 问题密钥, 問題索引鍵, 事务关键字',
    'ticket id, case id, issue id, incident id, request id, bug id, 工单id, 工單id',
    '编号, 編號, 单号, 單號',
    'id',
    'reference, ref',
  ],
  title: [
    'title, ticket title, issue title, 标题, 標題, 工单标题, 工單標題, 问题标题, 問題標題, bug标题, bug標題',
    'subject, ticket subject, short description, 主题, 主題, 主旨, 工单主题, 工單主題',
    'summary, 摘要, 概要',
    '简短描述, 簡短描述, 简要描述, 簡要描述, 反馈标题, 需求名称, 任务名称',
  ],
  description: [
    // Freshdesk has it beside a description in HTML.
    'description text',
    'description, 问题描述, 問題描述, 工单描述, 工單描述',
    'ticket description, issue description, problem description, 描述, 详细描述, 詳細描述',
    'text, body, ticket text, ticket body, 正文, 工单内容, 工單內容, 问题内容, 問題內容, 重现步骤, 重現步驟',
    'content, message, details, desc, 内容, 內容, 详情, 詳情, 问题详情, 問題詳情, 问题说明, 問題說明, 反馈内容, 反饋內容',
    'question, query, complaint, 问题, 問題',
    'repro steps, steps to reproduce, steps, 反馈描述, 需求描述, 任务描述',
  ],
  risk: [
    'risk, risk level, 风险, 風險, 风险级别, 風險級別, 风险等级, 風險等級',
    'priority, priority level, ticket priority, 优先级, 優先級, 优先级别, 優先級別, 优先度, 優先度, 優先順序, pri',
    'severity, 严重程度, 嚴重程度',
    'urgency, 紧急程度, 緊急程度',
  ],
  source: [
    'source marker, 来源标记, 來源標記, 来源标识, 來源標識',
    'data source, 数据来源, 數據來源, 資料來源',
    'source, 来源, 來源',
    'ticket source, 工单来源, 工單來源',
  ],
};

export interface Claim {
  field: Field;
  /** Lower is better. */
  rank: number;
}

/** The form in which `Issue key`, `issue_key` and `IssueKey*` are one name. */
export function plainName(name: string): string {
  return fold(name).replace(/[\s_\-.:*#'"]/g, '');
}

const CLAIMS = new Map<string, Claim>(
  FIELDS.flatMap((field) =>
    NAMES[field].flatMap((names, rank) => names.split(',').map((name) => [plainName(name), { field, rank }] as const)),
  ),
);

export function fieldOf(header: string): Claim | undefined {
  if (header.length > MAX_NAME_CHARS) return undefined;
  const name = plainName(header);
  const exact = CLAIMS.get(name);
  if (exact) return exact;
  // `Description (required)` counts, but gives way to a plain `Description`.
  const annotated = CLAIMS.get(name.replace(/\([^()]*\)$/, ''));
  return annotated && { field: annotated.field, rank: annotated.rank + 0.5 };
}

/** The first English and the first Chinese name of each rank, to suggest in a refusal. */
export function usualNames(field: Field): string {
  return NAMES[field]
    .flatMap((names) => [names.match(/^[a-z ]+/), names.match(/\p{sc=Han}+/u)].flatMap((name) => name ?? []))
    .join(', ');
}
