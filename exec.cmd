@rem The npm scripts start with exec, so that signals pass through sh. On Windows, which has no exec, this stands in.
@%*
