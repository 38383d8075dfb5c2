export { awaitGuide } from './await-guide';
export { awaitBoard, getBoard, getWall } from './board';
export {
  addClassTicket,
  announce,
  createClass,
  getCourse,
  listClasses,
  setClock,
  setJoining,
  takeLabAlone,
} from './class-verbs';
export { getDebrief } from './debrief';
export { deleteClass } from './delete-class';
export { downloadDeliverables, exportClass } from './deliverables/verbs';
export { getEntry, saveEntry } from './entry';
export { getGuide } from './guide';
export { authenticateLearner, joinClass } from './join';
export { checkLogCopy, getLogCopy } from './log-copy';
export { startAgain } from './new-attempt';
export { askForReview, decideGiven, getGivenReview, reviewAlone } from './pairs';
export { getProbes, runProbes } from './run-probes';
export {
  commentOnSeat,
  decideForSeat,
  getSeatReview,
  injectFault,
  lookIntoSeat,
  lowerHand,
  newAttemptForSeat,
  overruleAlarm,
  restoreSignIn,
} from './seat-verbs';
export { showMe } from './show-me';
export {
  getQueueAnswers,
  getStarterRules,
  noteOpened,
  openQueue,
  raiseHand,
  retryAsAgent,
  showHint,
  startIncident,
} from './steps';
export { getVerdict } from './verdict';
