import { getTranslations } from 'next-intl/server';
import type { RegisterWords } from '@/lib/audit/register-cells';

export async function registerWords(): Promise<RegisterWords> {
  return (await getTranslations('register')) as unknown as RegisterWords;
}
