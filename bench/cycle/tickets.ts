import type { Ticket } from './driver';

/** Each takes a number, so that no two tickets read alike and no cache of classifications could help. */
const DESCRIPTIONS: ((order: number) => string)[] = [
  (order) => `I was charged twice for order ${order} on Friday. Both payments show on my card statement.`,
  (order) => `订单 ${order} 的包裹到现在还没收到，物流信息已经五天没有更新了。`,
  (order) =>
    `I cannot log in since this morning, and the password reset link has expired. My customer number is ${order}.`,
  (order) => `说明书与产品描述不一致，第三页的步骤也看不明白，产品编号 ${order}。`,
  (order) => `The coat from order ${order} is too small. I want to return it, so please send me a return label.`,
  (order) => `更新之後 App 一打開就閃退，重新啟動手機也沒有用，裝置編號 ${order}。`,
  (order) => `Will item ${order} be back in stock soon? I would like to buy two of them for my parents.`,
  (order) => `订单 ${order} 的发票抬头写错了，麻烦重新开一张，财务月底要用。`,
  (order) =>
    `My parcel ${order} has not arrived. The tracking page has shown the same depot since last Tuesday, and nobody ` +
    'has left a card at the door. I work from home, so I am sure that I did not miss the courier. It is a birthday ' +
    'present for my sister, and I would be grateful to hear where it is before the weekend.',
  (order) => `換了手機之後無法登入帳號，驗證碼一直收不到，會員編號 ${order}。`,
  (order) => `The assembly guide for model ${order} skips a step, and the diagram on page 6 is wrong.`,
  (order) => `订单 ${order} 的鞋子尺码不合适，没有穿过，想申请退货。`,
];

const FIRST_NUMBER = 100_000;

/** The same position gives the same ticket, so both sides get the same work. */
export function makeTickets(from: number, count: number): Ticket[] {
  return Array.from({ length: count }, (_, offset) => {
    const number = FIRST_NUMBER + from + offset;
    const description = DESCRIPTIONS[number % DESCRIPTIONS.length]?.(number) ?? '';
    return { key: `BENCH-${number}`, description, risk: number % 5 < 3 ? 'low' : 'medium', source: 'synthetic' };
  });
}
