import { mapSuggestion } from '@/lib/policy/delivery';
import type { CompiledRule } from '@/lib/policy/grant';
import { OUTWARD, UNTRUSTED } from '@/lib/policy/labels';
import type { Path } from '@/lib/policy/lines';
import { permitInput, permitTool, type Charge } from '@/lib/policy/permit';
import type { Grant, Policy } from '@/lib/policy/policy';
import { resultPathOf } from '@/lib/kernel/ticket';
import type { Json, JsonObject } from '@/lib/kernel/tool';
import { resultFile } from '@/lib/workflow/propose';
import type { PastRequest } from './past';

export type Fate = 'auto' | 'card' | 'stop' | 'refused';

/** What would become of a request, and which part of the policy decides that. */
export interface Verdict {
  fate: Fate;
  tool: string;
  cause: 'tier' | 'mode' | 'paths' | 'limit' | 'rule' | 'total' | 'label' | 'exposure' | 'warning' | 'mapping';
  at: Path;
  /** The rule, total, argument or label. */
  name?: string;
}

type Ruled = ReturnType<typeof permitInput>;

/** What one agent has spent under one total, oldest first. */
interface Window {
  spent: { at: number; units: number }[];
  first: number;
  units: number;
}

export interface Replay {
  /** Requests must come in the order in which they were made. */
  judge(request: PastRequest, rule: (grant: Grant, input: Json) => Ruled): Verdict;
  clear(agent: string): void;
}

/** A suggestion goes wherever this policy sends it, which need not be where it went. */
function callOf({ document: { suggestions } }: Policy, request: PastRequest): { tool: string; input?: Json } {
  const { tool, ticket, suggestion, link } = request;
  if (!ticket || !suggestion || (!suggestions && tool === 'write_result')) return request;
  const id = 'actionId' in link ? link.actionId : '';
  if (!suggestions)
    return {
      tool: 'write_result',
      input: { path: resultPathOf(ticket.key), content: resultFile(ticket, suggestion, id) },
    };
  const input = mapSuggestion(suggestions.input, { ticket, suggestion, action: { id } });
  return { tool: suggestions.tool, input: input.ok ? input.value : undefined };
}

function refusedTool({ forbidden, document }: Policy, tool: string, id: string): Verdict {
  const ban = forbidden.get(tool);
  if (ban)
    return { fate: 'refused', tool, cause: 'label', at: ['forbid', document.forbid.indexOf(ban)], name: ban.label };
  return id === 'policy.readOnly'
    ? { fate: 'refused', tool, cause: 'mode', at: ['mode'] }
    : { fate: 'refused', tool, cause: 'tier', at: ['tools', tool] };
}

function byRule(fate: Fate, tool: string, { at, reason, when }: CompiledRule): Verdict {
  return { fate, tool, cause: 'rule', at, name: reason ?? when };
}

function byTotal(fate: Fate, tool: string, { total: { name } }: Charge): Verdict {
  return { fate, tool, cause: 'total', at: ['totals', name], name };
}

function refusedInput({ tool: { name: tool }, rules }: Grant, at: Path): Verdict {
  const rule = rules.find((each) => each.at === at);
  if (rule) return byRule('refused', tool, rule);
  return { fate: 'refused', tool, cause: at[0] === 'totals' ? 'total' : 'limit', at, name: String(at.at(-1)) };
}

/** Takes past requests through one policy, by the harness's own rulings, with totals and exposures kept in memory. */
export function startReplay(policy: Policy): Replay {
  const exposed = new Set<string>();
  /** By agent, and then by total. */
  const windows = new Map<string, Map<string, Window>>();

  function windowOf({ agent, at }: PastRequest, { total }: Charge): Window {
    let own = windows.get(agent);
    if (!own) windows.set(agent, (own = new Map<string, Window>()));
    let window = own.get(total.name);
    if (!window) own.set(total.name, (window = { spent: [], first: 0, units: 0 }));
    for (let old = window.spent[window.first]; old && old.at + total.windowMs <= at; old = window.spent[++window.first])
      window.units -= old.units;
    return window;
  }

  function afterRules(request: PastRequest, grant: Grant, rule: CompiledRule | undefined, charges: Charge[]): Verdict {
    const tool = grant.tool.name;
    const at = ['tools', tool];
    const passed = charges.filter((each) => windowOf(request, each).units + each.units > each.total.maxUnits);
    const refusing = passed.find(({ total }) => total.entry.then === 'refuse');
    if (refusing) return byTotal('refused', tool, refusing);
    if (rule?.then === 'high_risk') return byRule('stop', tool, rule);
    if (request.flagged === 'stop') return { fate: 'stop', tool, cause: 'warning', at };
    // Where the tier asks for a card anyway, taking a rule away would not spare one.
    if (grant.tier === 'approval') return { fate: 'card', tool, cause: 'tier', at };
    if (rule) return byRule('card', tool, rule);
    if (grant.labels.includes(OUTWARD) && (request.ticket || exposed.has(request.agent)))
      return { fate: 'card', tool, cause: 'exposure', at };
    if (passed[0]) return byTotal('card', tool, passed[0]);
    return request.flagged && grant.tool.effect === 'write'
      ? { fate: 'card', tool, cause: 'warning', at }
      : { fate: 'auto', tool, cause: 'tier', at };
  }

  return {
    clear: (agent) => exposed.delete(agent),
    judge(request, rule) {
      const view = policy.forAgent(request.agent);
      const { tool, input } = callOf(view, request);
      const permitted = permitTool(view, tool, request.ticket);
      if (!permitted.ok) return refusedTool(view, tool, permitted.problem.id);
      if (input === undefined) return { fate: 'refused', tool, cause: 'mapping', at: ['suggestions'] };
      const grant = permitted.value;
      if (tool === 'write_result' && !grant.reaches(String((input as JsonObject).path)))
        return { fate: 'refused', tool, cause: 'paths', at: ['tools', tool, 'paths'] };
      const ruling = rule(grant, input);
      if (!ruling.ok) return refusedInput(grant, ruling.at);

      const { charges } = ruling.value;
      const verdict = afterRules(request, grant, ruling.value.rule, charges);
      const happens = verdict.fate === 'auto' || (verdict.fate !== 'refused' && !request.dropped);
      if (request.ticket || (happens && grant.labels.includes(UNTRUSTED))) exposed.add(request.agent);
      for (const each of happens ? charges : []) {
        const window = windowOf(request, each);
        window.spent.push({ at: request.at, units: each.units });
        window.units += each.units;
      }
      return verdict;
    },
  };
}
