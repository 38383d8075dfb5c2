export { acknowledgeFile } from './acknowledge';
export { getCertificate } from './certificate';
export { eraseTicket } from './erase';
export { exportLog, getCheckpoint } from './export-log';
export { browseRegister, exportRegister } from './register';
export { getVerification } from './last-verification';
export { verifyLog } from './verify';
