export { importTickets } from './import-tickets';
export { releaseStop } from './release';
export { reviseAction } from './revise';
export { runAgain, runTicket } from './run';
export { countTicketsToRun, runNewTickets } from './run-all';
export { addSamples, countSamples, removeSamples } from './samples';
export { saveTicket } from './save-ticket';
export { postSuggestion } from './suggest';
export { getKey, replayKey } from './replay';
