import manifest from '@/package.json';

export const MCP_PATH = '/mcp';

export const SERVER_INFO = { name: 'countersign', title: 'Countersign', version: manifest.version };

/** Clients put this before their model. */
export const INSTRUCTIONS = [
  'These tools run behind Countersign, where a person may have to approve a call first.',
  'When an answer says that nothing has run yet, do not report the work as done: call wait_for_action with the id that it gives.',
  'Sending the same call again is safe, and joins the first. To have something done a second time, call repeat_action.',
  'A rejection or a refusal is a decision. Do not look for another way to the same effect.',
].join(' ');
