packages:
  - packages/*
# Their binaries arrive as optional dependencies, so the install scripts have nothing to do.
ignoredBuiltDependencies:
  - esbuild
overrides:
  # Each provider pins its own patch release, which would put three copies in the bundle.
  "@ai-sdk/provider-utils": ^4.0.69
