import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Select } from '@/components/ui/field';
import { shorten } from '@/lib/kernel/text';

export interface BenchTicket {
  key: string;
  summary: string;
}

interface TicketPickerProps {
  tickets: BenchTicket[];
  picked: string;
  onPick(key: string): void;
}

const SUMMARY_CHARS = 60;

export function TicketPicker({ tickets, picked, onPick }: TicketPickerProps): ReactNode {
  const t = useTranslations('rules.bench');
  if (tickets.length === 0) return null;
  return (
    <Select
      aria-label={t('pick')}
      value={tickets.some(({ key }) => key === picked) ? picked : ''}
      onChange={({ target }) => onPick(target.value)}
    >
      <option value="" disabled>
        {t('pick')}
      </option>
      {tickets.map(({ key, summary }) => (
        // An option holds only plain text, so invisible and direction-changing characters are replaced, not labelled.
        <option key={key} value={key}>
          {`${key} · ${shorten(summary, SUMMARY_CHARS)}`.replace(/\p{Default_Ignorable_Code_Point}/gu, '\ufffd')}
        </option>
      ))}
    </Select>
  );
}
