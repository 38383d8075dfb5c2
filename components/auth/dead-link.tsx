import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import type { ShownProblem } from '@/components/ui/form-state';
import { AuthCard } from './auth-card';

export function DeadLink({ problem }: { problem: ShownProblem }): ReactNode {
  const t = useTranslations('auth.deadLink');
  return (
    <AuthCard title={t('title')} lead={problem.detail}>
      <p>{problem.next}</p>
      <ButtonLink href="/sign-in" size="lg" className="w-full">
        {t('signIn')}
      </ButtonLink>
    </AuthCard>
  );
}
