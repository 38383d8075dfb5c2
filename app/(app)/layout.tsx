import type { ReactNode } from 'react';
import { signOut } from '@/app/(auth)/actions';
import { readPulse } from '@/app/_server/pulse';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { viewerTheme } from '@/app/_server/theme';
import { chooseLocale, chooseTheme } from '@/app/actions';
import { Banners } from '@/components/live/banners';
import { HaltControl } from '@/components/live/halt-control';
import { InboxCount, Live } from '@/components/live/live';
import { TabCount } from '@/components/live/tab-count';
import { Announcer } from '@/components/notifications/announcer';
import { Shell } from '@/components/shell/shell';
import { bridge } from '@/lib/bridge';
import { can } from '@/lib/kernel/roles';
import { CourseGuide, LeaveButton } from './course/guide';
import { halt, liftHalt } from './halt-actions';

export default async function AppLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const context = await signedIn();
  const { actor } = context;
  const account = { actor, theme: await viewerTheme(), actions: { chooseLocale, chooseTheme, signOut } };
  if (!can(actor, 'audit')) return <Shell {...account}>{children}</Shell>;

  const { pulse, conditions } = await readPulse(context);
  const reviews = can(actor, 'review');
  const agents = reviews ? show(await bridge().verbs.listAgentNames(context, {})) : [];
  return (
    <Live rendered={pulse}>
      <Shell
        {...account}
        counts={{ inbox: <InboxCount /> }}
        banner={<Banners conditions={conditions} lift={reviews ? liftHalt : undefined} />}
        beside={pulse.guide && <CourseGuide guide={pulse.guide} />}
        leave={pulse.guide && <LeaveButton guide={pulse.guide} />}
        status={reviews && <HaltControl agents={agents} action={halt} />}
      >
        {children}
      </Shell>
      <TabCount />
      {can(actor, 'oversee') && <Announcer />}
    </Live>
  );
}
