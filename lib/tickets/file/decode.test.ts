import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { must, refusal } from '@/test/installation';
import { decodeText } from './decode';

const ENGLISH = 'key,description\nA-1,The parcel is in the depot and the label says ';

test.each([
  ['utf-8', `${ENGLISH}café`],
  ['utf-8', `${ENGLISH}😀`],
  ['utf-8', `${ENGLISH}退款`],
  ['utf-8', `${ENGLISH}\ufffd`],
  ['utf-16le', `${ENGLISH}退款`],
  ['utf-16be', `${ENGLISH}退款`],
  ['gbk', '工单编号,问题描述\nA-1,我的订单还没有发货，请帮我查一下'],
  ['big5', '工單編號,問題描述\nA-1,我的訂單還沒有發貨，請幫我查一下'],
  ['windows-1252', `${ENGLISH}café`],
  ['windows-1252', `${ENGLISH}“it can’t be €5 or £4”`],
  ['windows-1252', `${ENGLISH}Größe, 20°C`],
])('%s is detected: %j', async (encoding, text) => {
  for (const addBOM of [true, encoding.startsWith('utf-16')]) {
    expect((await must(decodeText(iconv.encode(text, encoding, { addBOM })))).text).toBe(text);
  }
});

test('Chinese that first appears far down is detected', async () => {
  const text = `${ENGLISH}\n${'A-2,Late\n'.repeat(20_000)}A-3,我的订单还没有发货，请帮我查一下`;
  expect(await must(decodeText(iconv.encode(text, 'gbk')))).toEqual({ text, encoding: 'GB18030' });
});

test.each([
  ['gbk', `${ENGLISH}退款`],
  ['big5', `${ENGLISH}退款`],
  ['windows-1250', `${ENGLISH}nie dotarło`],
  ['windows-1251', `${ENGLISH}возврат`],
  ['macintosh', `${ENGLISH}café`],
])('too little %s to tell is refused, and read once it is named', async (encoding, text) => {
  const bytes = iconv.encode(text, encoding);
  expect((await refusal(decodeText(bytes), 'invalid_input')).next).toContain('--encoding');
  expect((await must(decodeText(bytes, encoding))).text).toBe(text);
});

test('a file that mixes two encodings is refused', async () => {
  const bytes = Buffer.concat([Buffer.from(`${ENGLISH}café\n`), iconv.encode('A-2,café au lait', 'windows-1252')]);
  expect((await refusal(decodeText(bytes), 'invalid_input')).detail).toContain('garbled');
});

test('a named encoding that does not fit is refused with the line', async () => {
  const { detail } = await refusal(decodeText(iconv.encode(`${ENGLISH}退款`, 'gbk'), 'utf-8'), 'invalid_input');
  expect(detail).toMatch(/^Line 2 .* utf-8/);
});

test('an unknown encoding is refused by name', async () => {
  expect((await refusal(decodeText(Buffer.from(ENGLISH), 'utf-9'), 'invalid_input')).detail).toContain('“utf-9”');
});
