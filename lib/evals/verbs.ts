export { measureAccuracy } from './accuracy';
export { runEval } from './evaluate';
export { saveActionAsCase } from './from-action';
export { acceptChangedCases } from './gate';
export { exportJunit, getEvalRun, getPolicyTrial, listEvalRuns } from './runs';
export { getCase, listCases, removeCase, saveCases } from './saved-cases';
