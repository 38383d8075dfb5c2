import type { Shape } from '@/lib/http/schemas';

// The build replaces this file with plain declarations made from the OpenAPI document, so that a user needs no zod.
export type Action = Shape<'Action'>;
export type Certificate = Shape<'Certificate'>;
export type Checkpoint = Shape<'Checkpoint'>;
export type Exposures = Shape<'Exposures'>;
export type Halts = Shape<'Halts'>;
export type Manifest = Shape<'Manifest'>;
export type Problem = Shape<'Problem'>;
export type Session = Shape<'Session'>;
export type Skill = Shape<'Skill'>;
export type Submission = Shape<'Submission'>;
export type Suggestion = Shape<'Suggestion'>;
export type Ticket = Shape<'Ticket'>;
export type TicketInput = Shape<'TicketInput'>;
export type TicketResult = Shape<'TicketResult'>;
export type Tool = Shape<'Tool'>;
