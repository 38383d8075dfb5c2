export { browseActions } from './actions';
export { listAgentNames } from './agents';
export { countInbox, listInbox } from './inbox';
export { awaitChange } from './live';
export { getReview } from './review';
export { browseSessions } from './sessions';
export { getStop } from './stop';
export { browseTickets } from './tickets';
export { getTimeline } from './timeline';
