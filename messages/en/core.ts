import codes from './codes.json';
import findings from './findings.json';
import access from './problems/access.json';
import http from './problems/http.json';
import ticketImport from './problems/import.json';
import input from './problems/input.json';
import skills from './problems/skills.json';
import people from './problems/people.json';

/** What the core says: its problems, and what its checks saw. */
export const core = {
  codes,
  findings,
  problems: {
    access,
    http,
    import: ticketImport,
    input,
    skills,
    people,
  },
};
