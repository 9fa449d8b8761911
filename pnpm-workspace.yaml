packages:
  - packages/*
# Their binaries arrive as optional dependencies, so the install scripts have nothing to do.
ignoredBuiltDependencies:
  - esbuild
  - msgpackr-extract
overrides:
  # Each provider pins its own patch release, which would put three copies in the bundle.
  "@ai-sdk/provider-utils": ^4.0.69
  # The tests' filesystem MCP server brings this in, and its version 2 needs Node 22.
  "@hono/node-server": ^1.19.9
