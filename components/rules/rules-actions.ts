import type { FormState } from '@/components/ui/form-state';
import type { Ticket } from '@/lib/kernel/ticket';
import type { Classification } from '@/lib/skills/classify';
import type { RulePack } from '@/lib/skills/pack';
import type { LabelColumn } from '@/lib/views/file-labels';
import type { Fit } from '@/lib/views/fit-rules';

export interface SavedPack {
  version: number;
  pack: RulePack;
}

/** A version that someone else saved while the draft was being edited. */
export interface NewerPack extends SavedPack {
  author: string;
}

export type SaveOutcome = { version: number } | { overtakenBy: NewerPack };

export interface RulesActions {
  saveRules(pack: RulePack, basedOn: number): Promise<FormState<SaveOutcome>>;
  tryRules(description: string, pack?: RulePack): Promise<FormState<Classification>>;
  /** Left out for a role that may not try the rules on many tickets. */
  fitRules?(pack?: RulePack): Promise<FormState<Fit>>;
  readLabels(): Promise<FormState<LabelColumn[]>>;
  readShippedRules(): Promise<FormState<RulePack>>;
  readTicket(key: string): Promise<FormState<Ticket>>;
}
