import { expect, test } from 'vitest';
import { read } from '@/test/ticket-files';

const [TITLE, TEXT] = ['Late parcel', 'It has not come.\nPlease look.'];
const whole = { title: TITLE, description: TEXT };
const titleOnly = { title: TITLE, description: TITLE };

const paragraph = (text: string) => ({ type: 'paragraph', content: [{ type: 'text', text }] });

/** Each helpdesk's own names and words, around a made-up ticket. */
const EXPORTS: [string, string | object, object][] = [
  [
    'Jira, CSV',
    `Summary,Issue key,Issue id,Issue Type,Project key,Priority,Labels,Labels,Description,Custom field (Risk),Parent key\n${TITLE},SUP-7,10042,Bug,SUP,Highest,a,b,"${TEXT}",Odd,SUP-1`,
    { key: 'SUP-7', ...whole, risk: 'high' },
  ],
  [
    'Jira in Chinese',
    `概要,问题关键字,问题ID,问题类型,优先级,描述\n${TITLE},SUP-7,10042,故障,最低,"${TEXT}"`,
    { key: 'SUP-7', ...whole, risk: 'low' },
  ],
  [
    'Jira, REST',
    {
      total: 1,
      issues: [
        {
          id: '10042',
          key: 'SUP-7',
          fields: {
            summary: TITLE,
            priority: { id: '3', name: 'Medium' },
            description: { type: 'doc', version: 1, content: TEXT.split('\n').map(paragraph) },
          },
        },
      ],
    },
    { key: 'SUP-7', ...whole, risk: 'medium' },
  ],
  [
    'Zendesk, CSV',
    `"Summation column","Id","Requester","Requester id","Subject","Status","Priority","Via"\n"1","3501","Kim","900","${TITLE}","Open","-","Mail"`,
    { key: '3501', ...titleOnly },
  ],
  [
    'Zendesk, JSON Lines',
    { id: 3501, via: { channel: 'email' }, subject: TITLE, raw_subject: TITLE, description: TEXT, priority: 'urgent' },
    { key: '3501', ...whole, risk: 'high' },
  ],
  [
    'Freshdesk, CSV',
    `Ticket ID,Subject,Description,Status,Priority,Source,Contact ID\n88,${TITLE},"${TEXT}",Open,Medium,Portal,5`,
    { key: '88', ...whole, risk: 'medium' },
  ],
  [
    'Freshdesk, API',
    [
      {
        id: 88,
        subject: TITLE,
        description: '<div>…</div>',
        description_text: TEXT,
        priority: 1,
        source: 2,
        fr_due_by: null,
      },
    ],
    { key: '88', ...whole, risk: 'low' },
  ],
  [
    'ServiceNow, CSV',
    `"number","opened_at","short_description","caller_id","priority","state"\n"INC0010007","2024-01-02 03:04:05","${TITLE}","Kim","3 - Moderate","New"`,
    { key: 'INC0010007', ...titleOnly, risk: 'medium' },
  ],
  [
    'ServiceNow, Table API',
    {
      result: [
        {
          sys_id: '9c57',
          number: 'INC0010007',
          short_description: TITLE,
          description: '',
          urgency: '3',
          priority: '1',
        },
      ],
    },
    { key: 'INC0010007', ...titleOnly, risk: 'high' },
  ],
  [
    'ServiceNow, with display values',
    {
      result: [
        {
          number: { display_value: 'INC1' },
          short_description: { value: TITLE },
          priority: { display_value: '5 - Planning', value: '5' },
        },
      ],
    },
    { key: 'INC1', ...titleOnly, risk: 'low' },
  ],
  [
    'ZenTao',
    `"Bug编号","所属产品","Bug标题","严重程度","优先级","重现步骤"\n"12\t","商城(#1)","${TITLE}","1(#1)","3(#3)","${TEXT}",""`,
    { key: '12', ...whole, risk: 'medium' },
  ],
  [
    'ZenTao, API',
    { page: 1, bugs: [{ id: 12, title: TITLE, severity: 3, pri: 1, steps: TEXT }] },
    { key: '12', ...whole, risk: 'high' },
  ],
  [
    'gh issue list',
    [
      {
        body: TEXT.replace('\n', '\r\n'),
        id: 'I_kwDOA',
        labels: [{ name: 'major', description: 'Next release' }, { name: 'priority: low' }],
        number: 41,
        title: TITLE,
      },
    ],
    { key: '41', ...whole, risk: 'low' },
  ],
];

test.each(EXPORTS)('%s', async (_, content, ticket) => {
  const { tickets, problems } = await read(typeof content === 'string' ? content : JSON.stringify(content));
  expect([tickets, problems]).toStrictEqual([[ticket], []]);
});

test('a number from an unknown helpdesk is not guessed at', async () => {
  expect((await read('id,subject,priority\n1,Late,1')).problems).toEqual([expect.stringContaining('“1”')]);
});
