- id: agentlint
  name: agentlint
  description: Check Claude Code subagent files
  entry: agentlint --skip-unrelated
  language: node
  # A plugin can keep agents anywhere, so all Markdown is passed in and agentlint tells which is an agent.
  files: &files (?i)\.md$|(^|/)((sub[-_]?)?agents?/|\.claude/settings(\.local)?\.json$|\.mcp\.json$|\.claude-plugin/|agentlint\.json$)
  # Without this, pre-commit leaves out symbolic links.
  types: []
  # Parallel batches would each load the whole repository, and fixes could race.
  require_serial: true
- id: agentlint-fix
  name: agentlint --fix
  description: Apply safe fixes to Claude Code subagent files, and check them
  entry: agentlint --fix --skip-unrelated
  language: node
  files: *files
  types: []
  require_serial: true
