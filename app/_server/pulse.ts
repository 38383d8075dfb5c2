import 'server-only';
import type { Conditions } from '@/components/live/banners';
import type { Pulse } from '@/components/live/live';
import { bridge } from '@/lib/bridge';
import type { Context } from '@/lib/kernel/context';
import { show } from './show';

export async function readPulse(context: Context): Promise<{ pulse: Pulse; conditions: Conditions }> {
  const { verbs } = bridge();
  const { halts } = show(await verbs.getHalts(context, {}));
  const { mode, tools, withheld } = show(await verbs.getPolicy(context, {}));
  const conditions = {
    halts,
    mode,
    changed: withheld.filter(({ standing }) => standing === 'changed').map(({ name }) => name),
    automatic: tools.filter(({ effect, tier }) => effect === 'write' && tier === 'auto').map(({ name }) => name),
  };
  return { conditions, pulse: { ...show(await verbs.countInbox(context, {})), banners: JSON.stringify(conditions) } };
}
