// Imported first by the set-up and by the built CLI, so it keeps to syntax that an old Node can parse.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);

// These are the versions in which `require` loads an ES module.
if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
  console.error(
    `errand needs Node.js 20.19 or a later 20, or 22.12 or later, and this is ${process.versions.node}. ` +
      'Install a newer one from https://nodejs.org.',
  );
  process.exit(2);
}
