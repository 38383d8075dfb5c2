// Pages import this module, so it stays free of the store.
import isCreditCard from 'validator/lib/isCreditCard';
import isIBAN from 'validator/lib/isIBAN';
import isIdentityCard from 'validator/lib/isIdentityCard';
import { MASK, maskSecrets } from '@/lib/kernel/secrets';

export type SensitiveKind = 'credential' | 'email' | 'identity' | 'card' | 'account' | 'phone';

export interface Sensitive {
  kind: SensitiveKind;
  /** A credential is never repeated. */
  text: string;
}

interface Detector {
  kind: SensitiveKind;
  /** Every repeat is bounded, so a long text cannot make it slow. */
  pattern: RegExp;
  isReal(text: string): boolean;
  /** Reserved for examples, and passes this same detector. */
  madeUp: string;
}

const digitsOf = (text: string): string => text.replace(/\D/g, '');

/** In the order in which they claim a run of digits. */
const DETECTORS: Detector[] = [
  {
    kind: 'email',
    pattern: /(?<![\w.+-])[\w.+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,6}[a-z]{2,24}/gi,
    isReal: (text) => !/[@.](?:example\.(?:com|org|net)|example|test|invalid)$/i.test(text),
    madeUp: 'customer@example.com',
  },
  {
    kind: 'identity',
    pattern: /(?<![\w-])(?:\d{17}[\dXx]|(?!000)\d{3}-\d{2}-\d{4})(?![\w-])/g,
    isReal: (text) => text.includes('-') || isIdentityCard(text.toUpperCase(), 'zh-CN'),
    madeUp: 'ID-EXAMPLE',
  },
  {
    kind: 'account',
    pattern: /(?<!\w)[A-Z]{2}\d{2}(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?(?!\w)/g,
    isReal: (text) => isIBAN(text),
    madeUp: 'ACCOUNT-EXAMPLE',
  },
  {
    kind: 'card',
    pattern: /(?<![\w-])\d(?:[ -]?\d){14,18}(?!\w)/g,
    isReal: (text) => isCreditCard(text) && !/^(?:(?:4242){4}|41{15})$/.test(digitsOf(text)),
    madeUp: '4242 4242 4242 4242',
  },
  {
    kind: 'phone',
    pattern:
      /(?<![\w+-])(?:\+\d(?:[ ()-]{0,2}\d){7,14}|1[3-9]\d[ -]?\d{4}[ -]?\d{4}|(?:\(\d{3}\) ?|\d{3}[-.])\d{3}[-.]\d{4}|0\d{2,4}[ -]\d{3,4} ?\d{3,4})(?![\w-])/g,
    isReal: (text) => !/55501\d\d$/.test(digitsOf(text)),
    madeUp: '202-555-0142',
  },
];

/** Chinese keyboards give full-width digits, which are the same number to a reader. */
function narrow(text: string): string {
  return text.replace(/[\uff01-\uff5e]/g, (character) => character.normalize('NFKC'));
}

/** What looks like a credential or a real person's data, and the text with a made-up value in place of each. */
export function findSensitive(original: string): { found: Sensitive[]; madeUp: string } {
  const masked = maskSecrets(original);
  const found: Sensitive[] = masked.kinds.map((text) => ({ kind: 'credential', text }));
  let madeUp = masked.kinds.length > 0 ? masked.text.replaceAll(MASK, 'EXAMPLE') : original;
  for (const { kind, pattern, isReal, madeUp: standIn } of DETECTORS) {
    // From the end, so that a replacement moves none of those still to come. Narrowing keeps each offset.
    for (const { 0: text, index } of [...narrow(madeUp).matchAll(pattern)].reverse()) {
      if (!isReal(text)) continue;
      found.push({ kind, text });
      madeUp = madeUp.slice(0, index) + standIn + madeUp.slice(index + text.length);
    }
  }
  return { found, madeUp };
}
