export { applyPolicy } from './apply-policy';
export { callTool } from './call-tool';
export { decideAction } from './decide';
export { recordFinding } from './finding';
export { getHalts, halt, liftHalt } from './halt';
export { getAction, listActions } from './read-actions';
export { rollBackAction } from './rollback';
export { closeSession, getSession, openSession, resumeSession } from './session-verbs';
export { withdrawAction } from './withdraw';
