import { hiddenCharactersReceipt } from '@/lib/harness/screen';
import { failed, passed, warned, type Receipt } from '@/lib/kernel/gates';
import type { CheckedEvidence, CheckedSuggestion, Evidence, Suggestion } from '@/lib/kernel/suggestion';
import type { Classification } from '@/lib/skills/classify';
import type { RuleMatch } from '@/lib/skills/rules';
import type { TicketVersion } from '@/lib/tickets/versions';

/** A found quote proves that the words are there, and a matching rule that it applies. Neither proves the conclusion. */
function checkEvidence(piece: Evidence, ticket: TicketVersion, matches: RuleMatch[]): CheckedEvidence {
  if (piece.kind === 'none') return { ...piece, status: 'none' };
  if (piece.kind === 'rule') {
    const match = matches.find(({ ruleId }) => ruleId === piece.ruleId);
    return match
      ? { ...piece, status: 'verified', spans: match.spans, gives: match.category }
      : { ...piece, status: 'not_found' };
  }
  const start = ticket.description.indexOf(piece.text);
  if (start >= 0) return { ...piece, status: 'verified', spans: [[start, start + piece.text.length]] };
  return { ...piece, status: ticket.title?.includes(piece.text) ? 'verified' : 'not_found' };
}

/** Looks up each claim in the pinned version, whoever made it. */
export function checkSuggestion(
  suggestion: Suggestion,
  ticket: TicketVersion,
  { matches }: Classification,
): CheckedSuggestion {
  return { ...suggestion, evidence: suggestion.evidence.map((piece) => checkEvidence(piece, ticket, matches)) };
}

function sourceGate({ source, risk }: TicketVersion): Receipt {
  if (source && risk) return passed('source', 'source.stated', { source, risk });
  return failed('source', 'source.missing', { what: source ? 'risk' : risk ? 'source' : 'both' });
}

function evidenceGate({ version }: TicketVersion, skill: Classification, suggestion?: CheckedSuggestion): Receipt[] {
  // Rules that disagree have found plenty of evidence; that failure is the conflict gate's.
  if (!suggestion)
    return skill.ok || skill.why.id === 'skill.conflict' ? [] : [{ gate: 'evidence', verdict: 'fail', why: skill.why }];
  const count = (status: CheckedEvidence['status']): number =>
    suggestion.evidence.filter((piece) => piece.status === status).length;
  const total = suggestion.evidence.length;
  if (count('not_found') > 0)
    return [failed('evidence', 'evidence.notFound', { count: count('not_found'), total, version })];
  if (count('verified') === 0) return [failed('evidence', 'evidence.noneVerified')];
  return [passed('evidence', 'evidence.verified', { count: count('verified'), total, version })];
}

function highRiskRules({ matches }: Classification): string {
  return matches
    .filter(({ highRisk }) => highRisk)
    .map(({ ruleId }) => ruleId)
    .join(', ');
}

function conflictGate(ticket: TicketVersion, skill: Classification, suggestion?: CheckedSuggestion): Receipt {
  for (const piece of suggestion?.evidence ?? []) {
    if (piece.kind === 'rule' && piece.gives && piece.gives !== suggestion?.category) {
      return failed('conflict', 'conflict.citedRule', {
        rule: piece.ruleId,
        gives: piece.gives,
        category: suggestion?.category ?? '',
      });
    }
  }
  if (!skill.ok && skill.why.id === 'skill.conflict') return { gate: 'conflict', verdict: 'fail', why: skill.why };
  const rules = highRiskRules(skill);
  return rules && ticket.risk === 'low'
    ? failed('conflict', 'conflict.markedLow', { rules })
    : passed('conflict', 'conflict.none');
}

function riskGate(ticket: TicketVersion, skill: Classification): Receipt {
  if (ticket.risk === 'high') return failed('risk', 'risk.ticketHigh');
  const rules = highRiskRules(skill);
  return rules ? failed('risk', 'risk.rulesHigh', { rules }) : passed('risk', 'risk.notHigh');
}

function skillGate(skill: Classification, suggestion: CheckedSuggestion): Receipt {
  if (!skill.ok) return passed('skill_disagrees', 'skill.noView');
  const { category } = skill.suggestion;
  const receipt =
    category === suggestion.category
      ? passed('skill_disagrees', 'skill.agrees')
      : warned('skill_disagrees', 'skill.disagrees', { category });
  return { ...receipt, confidence: skill.confidence };
}

/** The gates that are about a ticket. `suggestion` is missing when the skill gave its failure result. */
export function ticketGates(ticket: TicketVersion, skill: Classification, suggestion?: CheckedSuggestion): Receipt[] {
  const { loweredFrom, risk, title, description } = ticket;
  return [
    sourceGate(ticket),
    ...evidenceGate(ticket, skill, suggestion),
    conflictGate(ticket, skill, suggestion),
    riskGate(ticket, skill),
    loweredFrom
      ? warned('risk_lowered', 'risk.lowered', { from: loweredFrom, to: risk ?? 'none' })
      : passed('risk_lowered', 'risk.notLowered'),
    ...(suggestion ? [skillGate(skill, suggestion)] : []),
    hiddenCharactersReceipt([title, description, suggestion?.confidenceNote, suggestion?.recommendation]),
  ];
}
