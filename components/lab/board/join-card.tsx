import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { encode } from 'uqr';
import { CopyBlock } from '@/components/ui/copy';
import { Notice } from '@/components/ui/notice';
import { Time } from '@/components/ui/time';

export interface JoinAddress {
  page: string;
  /** The same page on the machine's other networks. */
  others: string[];
  /** False if the server listens on loopback only. */
  reachable: boolean;
}

export function joinLink({ page }: JoinAddress, code: string): string {
  return `${page}?code=${code}`;
}

/** Black on white in either theme, with its quiet border, which is what a camera expects. */
export function QrCode({ text, className }: { text: string; className?: string }): ReactNode {
  const t = useTranslations('teach.board');
  const { data, size } = encode(text, { border: 3, ecc: 'M' });
  const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join('');
  return (
    <svg
      role="img"
      aria-label={t('qr')}
      viewBox={`0 0 ${size} ${size}`}
      shapeRendering="crispEdges"
      className={className}
    >
      <rect width={size} height={size} fill="#fff" />
      <path d={path} fill="#000" />
    </svg>
  );
}

export function JoinCard({
  address,
  code,
  expiresAt,
}: {
  address: JoinAddress;
  code: string;
  expiresAt: number;
}): ReactNode {
  const t = useTranslations('teach.board');
  const link = joinLink(address, code);
  return (
    <div className="flex flex-wrap items-start gap-4">
      <QrCode text={link} className="size-36 shrink-0 rounded-lg border" />
      <div className="min-w-0 flex-1 basis-64 space-y-2.5">
        {!address.reachable && (
          <Notice tone="warning" title={t('loopback')}>
            {t('loopbackHow')}
          </Notice>
        )}
        <p className="wrap-anywhere">{t('how', { address: address.page })}</p>
        <CopyBlock text={link} what={t('link')} />
        <p className="text-[13px] text-muted wrap-anywhere">
          {t.rich('expires', { time: () => <Time at={expiresAt} /> })}{' '}
          {address.others.length > 0 && t('others', { addresses: address.others.join(', ') })}
        </p>
      </div>
    </div>
  );
}
