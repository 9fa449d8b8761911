export const SAVE_SCOPE = {
  scope: {
    type: 'string',
    choices: ['user', 'project'],
    describe: 'user (the default), or project to write to .errand/',
  },
} as const;

export const FIND_SCOPE = {
  scope: { type: 'string', choices: ['user', 'project'], describe: 'user or project, where both have the name' },
} as const;

export const EDIT_OPTIONS = {
  ...FIND_SCOPE,
  from: { type: 'string', describe: 'Start from this file, such as a draft that was refused' },
} as const;
