import { describe, expect, test } from 'vitest';
import { LIMITS } from '@/lib/kernel/limits';
import { refusal } from '@/test/installation';
import { read, refused } from '@/test/ticket-files';
import { readTicketFile } from './read';

describe('a file as people save it', () => {
  const HEADER = 'key,description,risk';
  const A = 'A-1,"Late, and ""lost""\nagain",high';
  const B = 'A-2,No sign-in,';
  const CLEAN = `${HEADER}\n${A}\n${B}\n`;
  const separatedBy = (separator: string) => CLEAN.replace(/,(?! )/g, separator);

  const FILES = {
    clean: CLEAN,
    semicolons: separatedBy(';'),
    tabs: separatedBy('\t'),
    pipes: separatedBy('|'),
    'full-width commas': separatedBy('，'),
    'a sep= line': `sep=^\r\n${separatedBy('^')}`,
    CRLF: CLEAN.replaceAll('\n', '\r\n'),
    CR: CLEAN.replaceAll('\n', '\r'),
    'no final line end': CLEAN.trimEnd(),
    'Ctrl-Z': `${CLEAN}\x1a`,
    'header spelling': ` KEY ,Description (required),Risk_Level*\n${A}\n${B}`,
    'a title': `[Export] Open tickets; March, week 2\n\n${CLEAN}`,
    'a title that is a column name': `Summary,,\n${CLEAN}`,
    'empty rows': `\n${HEADER}\n,,\n${A}\n  \n\n${B}\n\n`,
    'a repeated title and header': `Open tickets\n${HEADER}\n${A}\nOpen tickets\n\ufeffKey,Description,Risk\n${B}`,
    'a repeated header in another order': `${HEADER}\n${A}\nrisk,key,description\n,A-2,No sign-in`,
    'trailing empty columns': `${HEADER},,\n${A},,\n${B},,`,
    'a trailing separator on one row': `${HEADER}\n${A}\n${B},`,
    'a short row': `${HEADER}\n${A}\nA-2,No sign-in`,
    padding: `key , description , risk\n A-1 , "Late, and ""lost""\nagain" , high \n"A-2" ,\u00a0No sign-in , `,
    null: `${HEADER}\n${A}\n${B}NULL`,
    'a code fence': `\`\`\`csv\n${CLEAN}\`\`\`\n`,
  };

  test.each(Object.entries(FILES))('%s', async (_, text) => {
    const { tickets, problems } = await read(text);
    expect(problems).toEqual([]);
    expect(tickets).toStrictEqual([
      { key: 'A-1', description: 'Late, and "lost"\nagain', risk: 'high' },
      { key: 'A-2', description: 'No sign-in' },
    ]);
  });
});

describe('quotes and separators in text', () => {
  test('a stray quote in an unquoted cell is text', async () => {
    const texts = ['The "gold" plan', 'A 5" screen', '"Sale" price is wrong', '"a" or "b"'];
    const { tickets } = await read(`text\tlabel\n${texts.map((text) => `${text}\tx`).join('\n')}`);
    expect(tickets.map(({ description }) => description)).toEqual(texts);
  });

  test('a quoted cell keeps the quotes that it holds', async () => {
    const { tickets } = await read('key,text\nA,"""Hello"""\nB,"""One""\ntwo"');
    expect(tickets.map(({ description }) => description)).toEqual(['"Hello"', '"One"\ntwo']);
  });

  test('a file of one column keeps its commas', async () => {
    const { tickets } = await read('text\nLate, again; why?\n"Quoted, too"');
    expect(tickets.map(({ description }) => description)).toEqual(['Late, again; why?', 'Quoted, too']);
  });

  test.each([
    ['to the end', 'key,text\nA,"two\nlines"\n\nB,"open\nC,fine\n', 5],
    ['to a later quote', 'key,text\nA,"open\nB,fine\nC,"closed, properly"\n', 2],
    ['under a sep= line', 'sep=;\r\nkey;text\r\nA;"open\r\n', 3],
  ])('a quote left open %s is refused with its line', async (_, text, line) => {
    expect((await refused(text)).detail).toContain(`line ${line} `);
  });

  test.each([
    ['key,text\nA,Late, again\nB,Fine', '2: The row has 3 cells, but the header names 2 columns.'],
    ['key,text,,\nA,Late, again,\nB,Fine,,', '2: The row has 4 cells, but the header names 2 columns.'],
    ['key,text,notes\nA,Late, again,\nB,Fine,', '2: The row has 4 cells, but the header names 3 columns.'],
  ])('an unquoted comma never shifts a row: %j', async (text, problem) => {
    expect(await read(text)).toMatchObject({ tickets: [{ key: 'B' }], problems: [problem] });
  });
});

describe('columns', () => {
  test.each([
    ['Summary,Issue id,Issue key,Priority,Description', { key: 'Issue key', title: 'Summary', risk: 'Priority' }],
    [
      'sys_id,number,short_description,urgency,priority',
      { key: 'number', title: 'short_description', risk: 'priority' },
    ],
    ['ID,工单编号,问题描述,优先级,风险级别', { key: '工单编号', description: '问题描述', risk: '风险级别' }],
    ['工單編號,標題,問題描述,來源', { key: '工單編號', title: '標題', description: '問題描述', source: '來源' }],
  ])('%s', async (header, columns) => {
    expect((await read(`${header}\na,b,c,d`)).columns).toMatchObject(columns);
  });

  test('two equal claims are refused', async () => {
    expect((await refused('key,text,Body\nA,b,c')).detail).toContain('Column 2 (“text”) and column 3 (“Body”)');
  });

  test('without a text column, the refusal names what was seen and what is understood', async () => {
    const { detail, next } = await refused('Export\nid;remark;owner\n1;Late;Kim');
    expect(detail).toContain('id, remark, owner');
    expect(next).toMatch(/description, 问题描述.*title, 标题/);
  });

  test('a person’s choice settles a tie, names an unknown column, or takes a column away', async () => {
    const columns = { description: 'body', key: '', title: 'Remark' };
    expect((await read('Export,March\nid,text,Body,Remark,Owner\n1,a,b,c,d', { columns })).tickets).toEqual([
      { key: expect.stringMatching(/^T-/), description: 'b', title: 'c' },
    ]);
    expect((await refused('text\na', { columns })).detail).toContain('No column is named “Remark”');
  });

  test('a person’s word for a level comes before the usual one', async () => {
    const riskWords = { '1': 'high', Major: 'medium' } as const;
    const { tickets, problems } = await read('key,text,risk\nA,a,1\nB,b,MAJOR\nC,c,2', { riskWords });
    expect([tickets.map(({ risk }) => risk), problems]).toEqual([['high', 'medium'], [expect.stringContaining('“2”')]]);
  });

  test('every column is kept under a name of its own, in the order of its header', async () => {
    const { own } = await read('key,Labels,text,labels,,Labels (2)\nA,x,a,y,z,w\nB,,b');
    expect(own).toEqual([
      { key: 'A', Labels: 'x', text: 'a', 'labels (2)': 'y', 'Column 5': 'z', 'Labels (2) (2)': 'w' },
      { key: 'B', Labels: '', text: 'b' },
    ]);
    expect((await read('text,label\na,x\nlabel,text\ny,b')).own).toEqual([
      { text: 'a', label: 'x' },
      { text: 'b', label: 'y' },
    ]);
  });

  test('a title stands in for a missing description', async () => {
    const long = 'x'.repeat(LIMITS.titleChars + 1);
    expect((await read(`key,subject,body\nA,Late,null\nB,${long},`)).tickets).toEqual([
      { key: 'A', title: 'Late', description: 'Late' },
      { key: 'B', description: long },
    ]);
  });

  test('options fill only what a row lacks, and a channel is no source', async () => {
    const text = 'key,text,risk,source\nA,a,高,Public\nB,b,,email';
    expect((await read(text, { risk: 'low', source: 'authorized' })).tickets).toMatchObject([
      { risk: 'high', source: 'public' },
      { risk: 'low', source: 'authorized' },
    ]);
    expect((await read(text)).tickets[1]).toStrictEqual({ key: 'B', description: 'b' });
  });
});

describe('rows', () => {
  test('are numbered as a spreadsheet numbers them', async () => {
    const { rows } = await read('sep=,\nExport\n\nkey,text\nA,"two\nlines"\n\n,\nB,b');
    expect(rows).toEqual([4, 7]);
  });

  test('each bad one is reported, and the good ones are kept', async () => {
    const lines = ['key,text,risk', 'A,a,soon', ',b,', 'C,,', 'a/b,d,', '1.23E+11,e,', 'F,f,', 'f,f,', 'F,g,'];
    const { rows, problems } = await read(lines.join('\n'), { risk: 'low' });
    expect(rows).toEqual([7]);
    expect(problems).toEqual(
      [
        /^2: The risk is “soon”/,
        /^3: The row has no key/,
        /^4: The row has neither/,
        /^5: key is “a\/b”/,
        /^6: .*rounded/,
        /^8: The key “f” is already used in row 7/,
        /^9: The key “F” is already used in row 7/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  test('a ticket above the header is reported', async () => {
    const { problems } = await read('A,a,low\nkey,text,risk\nZ,z,low');
    expect(problems).toEqual(['1: The row looks like a ticket, but stands above the header in row 2.']);
  });

  test('a ticket that reads like a column name hides nothing', async () => {
    expect((await read('text,label\nLate,delivery\nsubject,priority')).rows).toEqual([2, 3]);
  });

  test('without a key column, the text alone decides the key', async () => {
    const first = await read('text,risk\nLate parcel,low\nCafé,low\nLate parcel,high');
    const second = await read('risk;text\r\nhigh;Cafe\u0301\r\nhigh;Late\u00a0parcel');
    const [late, café, again] = first.tickets.map(({ key }) => key);
    expect(second.tickets.map(({ key }) => key)).toEqual([café, late]);
    expect([late, again, first.problems]).toEqual(['T-16480977265bf896', 'T-16480977265bf896-2', []]);
  });
});

describe('whole files', () => {
  test.each([
    ['', 'is empty'],
    ['\ufeff \r\n\r\n', 'is empty'],
    ['key,text\n', 'no tickets'],
    ['PK\x03\x04', '.xlsx'],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), '.xls'],
    ['[]', 'is empty'],
    ['{"tickets": [], "count": 0}', 'is empty'],
    ['<html><table>', 'HTML'],
    [Buffer.from(Array.from({ length: 512 }, (_, index) => (index * 37) % 256)), 'binary'],
  ])('refusal %# says what the file is', async (content, words) => {
    expect((await refused(content)).detail).toContain(words);
  });

  test('one over a limit is refused', async () => {
    await refusal(readTicketFile(Buffer.alloc(LIMITS.importBytes + 1)), 'too_large');
    await refusal(readTicketFile(Buffer.from(`text\n${'a\n'.repeat(LIMITS.importRows)}`)), 'too_large');
  });

  test('an endless row is refused with its line', async () => {
    expect((await refused(`key,text\n\nA,"${'a'.repeat(2 * LIMITS.importRowBytes)}`)).detail).toContain(
      'line 3 runs on',
    );
  });

  test('other work gets turns while a large one is read', async () => {
    const lines = Array.from({ length: 20_000 }, (_, index) => `K-${index},"第 ${index} 张工单,\nlate"`);
    let turns = 0;
    let next = setImmediate(function turn() {
      turns += 1;
      next = setImmediate(turn);
    });
    const { tickets, rows } = await read(`key,text\n${lines.join('\n')}`);
    clearImmediate(next);
    expect(tickets.filter(({ description }, index) => description !== `第 ${index} 张工单,\nlate`)).toEqual([]);
    expect(rows.at(-1)).toBe(20_001);
    expect(turns).toBeGreaterThan(50);
  });
});
