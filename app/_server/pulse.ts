import 'server-only';
import type { Conditions } from '@/components/live/banners';
import type { Pulse } from '@/components/live/live';
import { bridge } from '@/lib/bridge';
import type { Context } from '@/lib/kernel/context';
import { can } from '@/lib/kernel/roles';
import { show } from './show';

export async function readPulse(context: Context): Promise<{ pulse: Pulse; conditions: Conditions }> {
  const { verbs } = bridge();
  const { halts } = show(await verbs.getHalts(context, {}));
  const { mode, tools, withheld } = show(await verbs.getPolicy(context, {}));
  const conditions = {
    halts,
    mode,
    changed: withheld.filter(({ standing }) => standing === 'changed').map(({ name }) => name),
    automatic: tools
      .filter((tool) => tool.effect === 'write' && [tool, ...tool.agents].some(({ tier }) => tier === 'auto'))
      .map(({ name }) => name),
  };
  const at = context.now();
  const inbox = show(await verbs.countInbox(context, {}));
  const guide = can(context.actor, 'learn') ? show(await verbs.getGuide(context, {})) : undefined;
  return { conditions, pulse: { ...inbox, at, guide, banners: JSON.stringify(conditions) } };
}
