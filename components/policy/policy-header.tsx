import { Waypoints } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page';
import { Tabs } from '@/components/ui/tabs';
import type { Policy } from '@/lib/policy/policy';
import { ModeBadge } from './badges';

const VIEWS = { overview: '/policy', edit: '/policy/edit', history: '/policy/history' };

type View = keyof typeof VIEWS;

export function PolicyHeader({ view, mode, edits }: Pick<Policy, 'mode'> & { view: View; edits: boolean }): ReactNode {
  const t = useTranslations();
  const views = (Object.keys(VIEWS) as View[]).filter((each) => edits || each !== 'edit');
  return (
    <div className="space-y-3">
      <PageHeader
        title={t('policy.title')}
        badges={<ModeBadge mode={mode} />}
        description={t('policy.description')}
        actions={
          <ButtonLink href="/capabilities">
            <Waypoints aria-hidden />
            {t('manifest.title')}
          </ButtonLink>
        }
      />
      <Tabs
        label={t('policy.tabs.label')}
        tabs={views.map((each) => ({ href: VIEWS[each], label: t(`policy.tabs.${each}`), current: each === view }))}
      />
    </div>
  );
}
