import codes from './codes.json';
import findings from './findings.json';
import access from './problems/access.json';
import connectors from './problems/connectors.json';
import evals from './problems/evals.json';
import http from './problems/http.json';
import ticketImport from './problems/import.json';
import inbox from './problems/inbox.json';
import input from './problems/input.json';
import models from './problems/models.json';
import lab from './problems/lab.json';
import skillFolder from './problems/skill-folder.json';
import lint from './problems/lint.json';
import skills from './problems/skills.json';
import people from './problems/people.json';
import audit from './problems/audit.json';
import harness from './problems/harness.json';
import policy from './problems/policy.json';
import sandbox from './problems/sandbox.json';
import tickets from './problems/tickets.json';
import webhooks from './problems/webhooks.json';
import workflow from './problems/workflow.json';
import register from './register.json';
import stopNext from './stop-next.json';

/** What the core says: its problems, and what its checks saw. */
export const core = {
  codes,
  findings,
  register,
  stopNext,
  problems: {
    access,
    connectors,
    evals,
    http,
    import: ticketImport,
    inbox,
    input,
    models,
    lab,
    skillFolder,
    skills,
    people,
    audit,
    harness,
    policy,
    lint,
    sandbox,
    tickets,
    webhooks,
    workflow,
  },
};
